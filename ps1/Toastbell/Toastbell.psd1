@{
    RootModule           = 'Toastbell.psm1'
    ModuleVersion        = '0.2.0'
    GUID                 = '2c5e49a6-a097-4200-bc1d-9cd31e2ecf5d'
    Author               = 'The toastbell contributors'
    Description          = 'Rings your terminal and shows a native toast when a coding agent needs approval or finishes.'
    PowerShellVersion    = '5.1'
    CompatiblePSEditions = 'Desktop', 'Core'
    FormatsToProcess     = 'Toastbell.Format.ps1xml'
    FunctionsToExport    = @(
        'Get-ToastbellSession'
        'Get-ToastbellSetting'
        'Get-ToastbellStatus'
        'Install-Toastbell'
        'Invoke-Toastbell'
        'Repair-Toastbell'
        'Resume-Toastbell'
        'Send-Toastbell'
        'Set-ToastbellSetting'
        'Suspend-Toastbell'
        'Test-Toastbell'
        'Uninstall-Toastbell'
    )
    CmdletsToExport      = @()
    AliasesToExport      = @()
    VariablesToExport    = @()
}
