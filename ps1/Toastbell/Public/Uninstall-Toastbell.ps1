function Uninstall-Toastbell {
    <#
    .SYNOPSIS
    Undoes all that Install-Toastbell did, or disconnects some agents.
    .PARAMETER Agent
    Disconnects only these agents, in all their profiles.
    .PARAMETER ProfileFolder
    Disconnects only the agent profile in this folder.
    .PARAMETER Purge
    Also removes your configuration.
    .EXAMPLE
    Uninstall-Toastbell -Purge
    .EXAMPLE
    Uninstall-Toastbell -Agent claude
    .EXAMPLE
    Uninstall-Toastbell -ProfileFolder ~\.claude-work
    #>
    [CmdletBinding(SupportsShouldProcess, DefaultParameterSetName = 'All')]
    [OutputType('Toastbell.Step')]
    param(
        [Parameter(Mandatory, Position = 0, ParameterSetName = 'Agent')] [string[]] $Agent,
        [Parameter(Mandatory, ParameterSetName = 'Profile')] [string] $ProfileFolder,
        [Parameter(ParameterSetName = 'All')] [switch] $Purge
    )

    $target = if ($Agent) { "toastbell's hooks for $($Agent -join ', ')" }
    elseif ($ProfileFolder) { "toastbell's hooks in $ProfileFolder" }
    elseif ($Purge) { 'toastbell and its configuration' }
    else { 'toastbell' }
    if (-not $PSCmdlet.ShouldProcess($target, 'Uninstall')) { return }
    Write-SetupReport (Invoke-CommandLine @(
            'uninstall'
            foreach ($name in $Agent) { "--agent=$name" }
            if ($ProfileFolder) { "--profile=$(Resolve-FullPath $ProfileFolder)" }
            if ($Purge) { '--purge' }
        ))
}
