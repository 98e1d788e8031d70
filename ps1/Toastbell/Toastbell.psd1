@{
    RootModule           = 'Toastbell.psm1'
    ModuleVersion        = '0.2.0'
    GUID                 = '2c5e49a6-a097-4200-bc1d-9cd31e2ecf5d'
    Author               = 'The toastbell contributors'
    Description          = 'Notifies you when a coding agent waits or finishes, and lets you answer it from the notification.'
    PowerShellVersion    = '5.1'
    CompatiblePSEditions = 'Desktop', 'Core'
    FormatsToProcess     = 'Toastbell.Format.ps1xml'
    FunctionsToExport    = @(
        'Clear-ToastbellAlert'
        'Get-ToastbellLog'
        'Get-ToastbellSession'
        'Get-ToastbellSetting'
        'Get-ToastbellStatus'
        'Install-Toastbell'
        'Invoke-Toastbell'
        'Repair-Toastbell'
        'Resume-Toastbell'
        'Resume-ToastbellSession'
        'Send-Toastbell'
        'Set-ToastbellSetting'
        'Show-ToastbellSession'
        'Suspend-Toastbell'
        'Suspend-ToastbellSession'
        'Test-Toastbell'
        'Uninstall-Toastbell'
    )
    CmdletsToExport      = @()
    AliasesToExport      = @()
    VariablesToExport    = @()
}
