function Install-Toastbell {
    <#
    .SYNOPSIS
    Sets toastbell up. It is safe to run again.
    .DESCRIPTION
    Returns each step. With -WhatIf nothing is written, and a step's Diff shows what would change.
    .PARAMETER Agent
    The agents to connect: gemini, claude, codex, copilot, qwen, antigravity, opencode or all. Agents that are already
    connected stay connected. To connect a second profile, first set the agent's variable, such as CLAUDE_CONFIG_DIR.
    .PARAMETER Method
    Also turns on Gemini CLI's own terminal notifications: auto, bell, osc9, osc777 or off.
    .PARAMETER Hook
    How the hook runs on Windows: inline, separate or node.
    .PARAMETER BellStyle
    Windows Terminal's bell: all, none, or a list such as audible, taskbar.
    .PARAMETER BellSound
    A .wav file for Windows Terminal's bell.
    .PARAMETER TerminalSettings
    A Windows Terminal settings.json outside the usual places.
    .EXAMPLE
    Install-Toastbell -Agent gemini, claude
    .EXAMPLE
    (Install-Toastbell -BellStyle audible, taskbar -WhatIf).Diff
    #>
    [CmdletBinding(SupportsShouldProcess)]
    [OutputType('Toastbell.Step')]
    param(
        [ValidateNotNullOrEmpty()] [string[]] $Agent,
        [string] $Method,
        [string] $Hook,
        [string[]] $BellStyle,
        [string] $BellSound,
        [string[]] $TerminalSettings
    )

    if (-not $PSCmdlet.ShouldProcess('toastbell', 'Install') -and -not $WhatIfPreference) { return }
    Write-SetupReport (Invoke-CommandLine @(
            'install'
            if ($WhatIfPreference) { '--dry-run' }
            foreach ($name in $Agent) { "--agent=$name" }
            if ($Method) { "--method=$Method" }
            if ($Hook) { "--hook=$Hook" }
            if ($BellStyle) { "--bell-style=$($BellStyle -join ',')" }
            if ($BellSound) { "--bell-sound=$(Resolve-FullPath $BellSound)" }
            foreach ($file in $TerminalSettings) { "--terminal-settings=$(Resolve-FullPath $file)" }
        ))
}
