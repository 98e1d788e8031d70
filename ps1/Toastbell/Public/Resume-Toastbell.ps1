function Resume-Toastbell {
    <#
    .SYNOPSIS
    Ends a pause of the alerts.
    .EXAMPLE
    Resume-Toastbell
    #>
    [CmdletBinding(SupportsShouldProcess)]
    param()

    if ($PSCmdlet.ShouldProcess('all alerts', 'Resume')) { $null = Invoke-CommandLine snooze off }
}
