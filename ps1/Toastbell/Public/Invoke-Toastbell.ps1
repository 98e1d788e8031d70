function Invoke-Toastbell {
    <#
    .SYNOPSIS
    Runs a script block, and notifies when it ends.
    .DESCRIPTION
    The block runs in your own scope. Its output, errors and $LASTEXITCODE are passed on, and agents inside it stay
    silent. It has failed where it throws, is cut short, or its last program exits with a code other than 0.
    .PARAMETER ScriptBlock
    What to run.
    .EXAMPLE
    Invoke-Toastbell { npm test }
    .EXAMPLE
    Invoke-Toastbell { Copy-Item D:\photos E:\backup -Recurse -ErrorAction Stop }
    #>
    [CmdletBinding()]
    param([Parameter(Mandatory, Position = 0)] [scriptblock] $ScriptBlock)

    $wasDisabled = $env:TOASTBELL_DISABLE
    $clock = [Diagnostics.Stopwatch]::StartNew()
    $ranToEnd = $false
    try {
        $env:TOASTBELL_DISABLE = '1'
        $global:LASTEXITCODE = 0
        . $ScriptBlock
        $ranToEnd = $true
    } finally {
        $env:TOASTBELL_DISABLE = $wasDisabled
        $code = if ($global:LASTEXITCODE -or $ranToEnd) { [int] $global:LASTEXITCODE } else { 1 }
        try { Send-Ending $code $clock.ElapsedMilliseconds "$ScriptBlock".Trim() -ErrorAction Stop }
        catch { $PSCmdlet.WriteWarning("No notification was shown. $_") }
    }
}
