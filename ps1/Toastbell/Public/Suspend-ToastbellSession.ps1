function Suspend-ToastbellSession {
    <#
    .SYNOPSIS
    Mutes a session until it ends. It stays in the list of sessions.
    .PARAMETER Id
    A session's id, or a project's name for all its sessions. Sessions can also be piped from Get-ToastbellSession.
    .EXAMPLE
    Suspend-ToastbellSession shop
    .EXAMPLE
    Get-ToastbellSession | Where-Object Machine -eq devbox | Suspend-ToastbellSession
    #>
    [CmdletBinding(SupportsShouldProcess)]
    param([Parameter(Mandatory, Position = 0, ValueFromPipeline, ValueFromPipelineByPropertyName)] [string] $Id)

    process {
        if ($PSCmdlet.ShouldProcess($Id, 'Mute')) { $null = Invoke-CommandLine mute $Id }
    }
}
