function Get-ToastbellStatus {
    <#
    .SYNOPSIS
    Shows what is set up.
    .EXAMPLE
    Get-ToastbellStatus
    .EXAMPLE
    (Get-ToastbellStatus).Steps | Where-Object Status -ne ok
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.Status')]
    param()

    $status = Invoke-CommandLine status
    if (-not $status) { return }
    [pscustomobject] @{
        PSTypeName       = 'Toastbell.Status'
        Version          = $status.version
        Home             = $status.home
        Installed        = $status.installed
        NotifierRunning  = $status.notifierRunning
        SnoozedUntil     = ConvertTo-LocalTime $status.snoozedUntil
        Agents           = [string[]] $status.agents
        Steps            = @(foreach ($step in $status.steps) { ConvertTo-Step $step })
        OwnNotifications = [string[]] $status.ownNotifications
    }
}
