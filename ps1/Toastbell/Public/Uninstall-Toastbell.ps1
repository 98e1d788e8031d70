function Uninstall-Toastbell {
    <#
    .SYNOPSIS
    Undoes all that Install-Toastbell did, or disconnects some agents.
    .PARAMETER Agent
    Only disconnects these agents.
    .PARAMETER Purge
    Also removes your configuration.
    .EXAMPLE
    Uninstall-Toastbell -Purge
    .EXAMPLE
    Uninstall-Toastbell -Agent claude
    #>
    [CmdletBinding(SupportsShouldProcess, DefaultParameterSetName = 'All')]
    [OutputType('Toastbell.Step')]
    param(
        [Parameter(Mandatory, Position = 0, ParameterSetName = 'Agent')] [string[]] $Agent,
        [Parameter(ParameterSetName = 'All')] [switch] $Purge
    )

    $target = if ($Agent) { "toastbell's hooks for $($Agent -join ', ')" }
    elseif ($Purge) { 'toastbell and its configuration' }
    else { 'toastbell' }
    if (-not $PSCmdlet.ShouldProcess($target, 'Uninstall')) { return }
    Write-SetupReport (Invoke-CommandLine @(
            'uninstall'
            foreach ($name in $Agent) { "--agent=$name" }
            if ($Purge) { '--purge' }
        ))
}
