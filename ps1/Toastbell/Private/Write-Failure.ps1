# A non-terminating error of the calling cmdlet. Write-Error would leave its caller's $? true.
function Write-Failure([Management.Automation.ErrorCategory] $Category, [string] $Message, [string] $Fix, $Target) {
    # A module does not inherit this from the script that calls it. -ErrorAction still comes first.
    $ErrorActionPreference = $PSCmdlet.GetVariableValue('ErrorActionPreference')
    $exception = [InvalidOperationException]::new("$Message $Fix".Trim())
    $PSCmdlet.WriteError([Management.Automation.ErrorRecord]::new($exception, "Toastbell$Category", $Category, $Target))
}
