function Get-ToastbellSetting {
    <#
    .SYNOPSIS
    Gets settings, each with its value and a line of help. Push addresses and tokens are masked.
    .PARAMETER Name
    The settings to get, by default all. Wildcards work, and Tab completes a name.
    .EXAMPLE
    Get-ToastbellSetting quiet.*
    .EXAMPLE
    (Get-ToastbellSetting sound.done).Value
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.Setting')]
    param([Parameter(Position = 0, ValueFromPipeline)] [SupportsWildcards()] [string[]] $Name = '*')

    begin { $settings = Invoke-CommandLine config, list }
    process {
        if (-not $settings) { return }
        foreach ($pattern in $Name) {
            $found = @($settings | Where-Object key -Like $pattern)
            if (-not $found -and -not [WildcardPattern]::ContainsWildcardCharacters($pattern)) {
                # For its error, which names the nearest settings.
                $null = Invoke-CommandLine config, get $pattern
            }
            foreach ($setting in $found) {
                [pscustomobject] @{
                    PSTypeName = 'Toastbell.Setting'
                    Name       = $setting.key
                    Value      = $setting.value
                    IsDefault  = $setting.isDefault
                    Help       = $setting.help
                }
            }
        }
    }
}
