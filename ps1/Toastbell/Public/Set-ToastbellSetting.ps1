function Set-ToastbellSetting {
    <#
    .SYNOPSIS
    Changes a setting, with effect at once.
    .DESCRIPTION
    Returns nothing, unless the setting makes set-up steps run again.
    .PARAMETER Name
    The setting. Tab completes it, and Get-ToastbellSetting lists them all.
    .PARAMETER Value
    Text, a number, $true, $false or a list.
    .PARAMETER Default
    Returns the setting to its default.
    .EXAMPLE
    Set-ToastbellSetting quiet.hours 22:00-07:00
    .EXAMPLE
    Get-ToastbellSetting sound.* | Set-ToastbellSetting -Default
    #>
    [CmdletBinding(SupportsShouldProcess, DefaultParameterSetName = 'Value')]
    [OutputType('Toastbell.Step')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipelineByPropertyName)] [string] $Name,
        [Parameter(Mandatory, Position = 1, ParameterSetName = 'Value')]
        [AllowEmptyString()] [AllowEmptyCollection()] [string[]] $Value,
        [Parameter(Mandatory, ParameterSetName = 'Default')] [switch] $Default
    )

    process {
        if ($PSCmdlet.ParameterSetName -eq 'Value') {
            # The value stays out of the question, as it may be a token.
            if (-not $PSCmdlet.ShouldProcess($Name, 'Set')) { return }
            Write-SetupReport (Invoke-CommandLine config, set $Name, ($Value -join ','))
        } elseif ($Default -and $PSCmdlet.ShouldProcess($Name, 'Return to the default')) {
            Write-SetupReport (Invoke-CommandLine config, unset $Name)
        }
    }
}
