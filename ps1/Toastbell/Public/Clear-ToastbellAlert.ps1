function Clear-ToastbellAlert {
    <#
    .SYNOPSIS
    Dismisses a session's alert, and cancels its reminders and its push.
    .DESCRIPTION
    This does not answer the agent, which goes on waiting in its terminal.
    .PARAMETER Id
    A session's id, or a project's name for all its sessions. Sessions can also be piped from Get-ToastbellSession.
    .EXAMPLE
    Clear-ToastbellAlert shop
    .EXAMPLE
    Get-ToastbellSession | Where-Object State -eq done | Clear-ToastbellAlert
    #>
    [CmdletBinding(SupportsShouldProcess)]
    param([Parameter(Mandatory, Position = 0, ValueFromPipeline, ValueFromPipelineByPropertyName)] [string] $Id)

    process {
        if ($PSCmdlet.ShouldProcess($Id, 'Dismiss the alert')) { $null = Invoke-CommandLine dismiss $Id }
    }
}
