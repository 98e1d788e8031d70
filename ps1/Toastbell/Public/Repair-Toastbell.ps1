function Repair-Toastbell {
    <#
    .SYNOPSIS
    Fixes the faults that Test-Toastbell finds.
    .DESCRIPTION
    Returns what was wrong, with the Status mended, and writes an error for each fault that remains. With -WhatIf it
    returns the checks that it would fix.
    .PARAMETER Quick
    Leaves out the checks that start a shell or show a notification.
    .EXAMPLE
    Repair-Toastbell -WhatIf
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType('Toastbell.Check')]
    param([switch] $Quick)

    if (-not $PSCmdlet.ShouldProcess('toastbell', 'Repair')) {
        if ($WhatIfPreference) { Test-Toastbell -Quick | Where-Object Repairable }
        return
    }
    $report = Invoke-CommandLine @('doctor'; '--fix'; if ($Quick) { '--quick' })
    foreach ($message in $report.repaired) { ConvertTo-Check @{ status = 'mended'; message = $message } }
    foreach ($check in $report.checks) {
        if ($check.status -eq 'fault') { Write-Failure InvalidOperation $check.message $check.fix $check.id }
    }
}
