function Resume-ToastbellSession {
    <#
    .SYNOPSIS
    Unmutes a session.
    .PARAMETER Id
    A session's id, or a project's name for all its sessions. Sessions can also be piped from Get-ToastbellSession.
    .EXAMPLE
    Get-ToastbellSession | Where-Object Muted | Resume-ToastbellSession
    #>
    [CmdletBinding(SupportsShouldProcess)]
    param([Parameter(Mandatory, Position = 0, ValueFromPipeline, ValueFromPipelineByPropertyName)] [string] $Id)

    process {
        if ($PSCmdlet.ShouldProcess($Id, 'Unmute')) { $null = Invoke-CommandLine mute, '--off' $Id }
    }
}
