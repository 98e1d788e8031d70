# Returns the steps of an install, an uninstall or a changed setting, with an error for each that failed.
function Write-SetupReport($Report) {
    foreach ($step in $Report.steps) { ConvertTo-Step $step }
    foreach ($line in $Report.advice) { Write-Host $line }
    foreach ($step in $Report.steps) {
        if ($step.status -eq 'failed') { Write-Failure WriteError $step.error $step.fix $step.target }
    }
}
