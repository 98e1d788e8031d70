function Get-ToastbellStatus {
    <#
    .SYNOPSIS
    Shows what is set up: the connected agents, their profiles, and the links to other machines.
    .EXAMPLE
    Get-ToastbellStatus
    .EXAMPLE
    (Get-ToastbellStatus).Steps | Where-Object Status -ne ok
    .EXAMPLE
    (Get-ToastbellStatus).Links
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.Status')]
    param()

    $status = Invoke-CommandLine status
    if (-not $status) { return }
    $profiles = $status.profiles | ForEach-Object { [pscustomobject] @{ Agent = $_.agent; Folder = $_.folder } }
    $links = $status.links.machines | ForEach-Object {
        [pscustomobject] @{ Machine = $_.machine; Connected = $_.isConnected; Sessions = $_.sessions; Reason = $_.reason }
    }
    [pscustomobject] @{
        PSTypeName       = 'Toastbell.Status'
        Version          = $status.version
        Home             = $status.home
        Installed        = $status.installed
        NotifierRunning  = $status.notifierRunning
        SnoozedUntil     = ConvertTo-LocalTime $status.snoozedUntil
        Agents           = [string[]] $status.agents
        Profiles         = @($profiles)
        Links            = @($links)
        LinkedDesktops   = $status.links.desktops
        ConfigWarnings   = [string[]] $status.configWarnings
        Steps            = @(foreach ($step in $status.steps) { ConvertTo-Step $step })
        OwnNotifications = [string[]] $status.ownNotifications
    }
}
