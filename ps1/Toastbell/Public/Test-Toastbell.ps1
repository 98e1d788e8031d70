function Test-Toastbell {
    <#
    .SYNOPSIS
    Checks the set-up, and explains why alerts do not arrive.
    .DESCRIPTION
    Returns the checks of "toastbell doctor", each with the Status ok, warning, fault or unknown. A fault is a result,
    not an error.
    .PARAMETER Quick
    Leaves out the checks that start a shell or show a notification.
    .EXAMPLE
    Test-Toastbell | Where-Object Status -eq fault
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.Check')]
    param([switch] $Quick)

    $report = Invoke-CommandLine @('doctor'; if ($Quick) { '--quick' })
    foreach ($check in $report.checks) { ConvertTo-Check $check }
}
