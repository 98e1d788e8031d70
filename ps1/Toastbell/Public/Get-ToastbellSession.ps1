function Get-ToastbellSession {
    <#
    .SYNOPSIS
    Lists the running agent sessions and what each is waiting for, the longest wait first.
    .DESCRIPTION
    Requests lists the open requests one by one. Machine is empty unless the session runs on a linked machine.
    .EXAMPLE
    Get-ToastbellSession | Where-Object State -eq waiting
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.Session')]
    param()

    foreach ($session in Invoke-CommandLine sessions) {
        [pscustomobject] @{
            PSTypeName = 'Toastbell.Session'
            Id         = $session.id
            State      = $session.state
            Since      = ConvertTo-LocalTime $session.since
            Agent      = $session.agent
            Project    = $session.project
            Machine    = $session.machine
            Folder     = $session.folder
            Task       = $session.task
            Request    = $session.request
            Requests   = [string[]] $session.waitsFor
            Muted      = $session.isMuted
            Unsure     = $session.isUnsure
            OutOfReach = $session.isOutOfReach
        }
    }
}
