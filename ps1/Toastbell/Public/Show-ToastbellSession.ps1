function Show-ToastbellSession {
    <#
    .SYNOPSIS
    Brings a session's window and tab to the front.
    .PARAMETER Id
    A session's id or a project's name. By default it is the session that has waited longest, or else the last to finish.
    .EXAMPLE
    Show-ToastbellSession
    .EXAMPLE
    Get-ToastbellSession | Where-Object Agent -eq Codex | Select-Object -First 1 | Show-ToastbellSession
    #>
    [CmdletBinding()]
    param(
        [Parameter(Position = 0, ValueFromPipeline, ValueFromPipelineByPropertyName)]
        [ValidateNotNullOrEmpty()] [string] $Id
    )

    process {
        $focused = Invoke-CommandLine focus @(if ($Id) { $Id })
        if (-not $focused -or $focused.outcome.status -eq 'reached') { return }
        $message = "$($focused.project): $($focused.outcome.detail)"
        if ($focused.outcome.status -eq 'partly') { $PSCmdlet.WriteWarning($message) }
        else { Write-Failure InvalidOperation $message -Target $focused.id }
    }
}
