function Get-ToastbellSession {
    <#
    .SYNOPSIS
    Lists the live agent sessions and what each waits for, the longest wait first.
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
            Folder     = $session.folder
            Request    = $session.request
        }
    }
}
