function Get-ToastbellLog {
    <#
    .SYNOPSIS
    Gets recent events, oldest first, and whether each one was shown, held back or failed.
    .PARAMETER Last
    How many events to get. The default is 50.
    .EXAMPLE
    Get-ToastbellLog -Last 10
    .EXAMPLE
    Get-ToastbellLog | Where-Object { $_.Outcomes.Status -contains 'failed' }
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.LogEntry')]
    param([Parameter(Position = 0)] [int] $Last = 50)

    foreach ($entry in Invoke-CommandLine log, "--last=$Last") {
        [pscustomobject] @{
            PSTypeName = 'Toastbell.LogEntry'
            Time       = ConvertTo-LocalTime $entry.time
            Event      = $entry.event
            Agent      = $entry.agent
            Project    = $entry.project
            Note       = $entry.note
            Outcomes   = @($entry.outcomes | Select-Object Channel, Status, Detail)
        }
    }
}
