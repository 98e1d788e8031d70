function Suspend-Toastbell {
    <#
    .SYNOPSIS
    Pauses all alerts for a while, and returns the time at which they resume.
    .PARAMETER Duration
    A TimeSpan, a number of minutes, or text such as 90s, 30m or 2h.
    .EXAMPLE
    Suspend-Toastbell 30m
    .EXAMPLE
    Suspend-Toastbell ((Get-Date 17:00) - (Get-Date))
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType('Toastbell.Snooze')]
    # Only a string keeps the unit of 2d and 90s, which PowerShell otherwise reads as numbers.
    param([Parameter(Mandatory, Position = 0)] [string] $Duration)

    $span = if ($Duration.Contains(':')) { $Duration -as [timespan] }
    $typed = if ($span) { "$([long] $span.TotalSeconds)s" } else { $Duration }
    if (-not $PSCmdlet.ShouldProcess('all alerts', "Pause for $typed")) { return }
    $snooze = Invoke-CommandLine snooze $typed
    if (-not $snooze) { return }
    [pscustomobject] @{ PSTypeName = 'Toastbell.Snooze'; SnoozedUntil = ConvertTo-LocalTime $snooze.snoozedUntil }
}
