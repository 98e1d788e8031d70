# The command line's JSON leaves out what does not apply, which a profile's strict mode would take for a fault.
Set-StrictMode -Off

Register-ArgumentCompleter -CommandName Get-ToastbellSetting, Set-ToastbellSetting -ParameterName Name -ScriptBlock {
    param($Command, $Parameter, $Typed)
    foreach ($setting in Get-ToastbellSetting "$Typed*" -ErrorAction SilentlyContinue -WarningAction SilentlyContinue) {
        [Management.Automation.CompletionResult]::new($setting.Name, $setting.Name, 'ParameterValue', $setting.Help)
    }
}

# The build appends the functions of Private and Public.
# In a private function without [CmdletBinding()], $PSCmdlet is the calling cmdlet's, so errors bear its name.
