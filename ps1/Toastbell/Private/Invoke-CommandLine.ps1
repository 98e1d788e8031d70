# Runs a toastbell command and returns its JSON, or writes its error and returns nothing.
# "&" would mangle arguments in 5.1, decode in the console's code page and overwrite $LASTEXITCODE.
function Invoke-CommandLine([string[]] $Command, [string[]] $Operands = @()) {
    $node, $script = Find-CommandLine
    if (-not $node) { return }

    $start = [Diagnostics.ProcessStartInfo]::new($node, "`"$script`" --args-from-stdin")
    $start.UseShellExecute = $false
    $start.RedirectStandardInput = $start.RedirectStandardOutput = $start.RedirectStandardError = $true
    $start.StandardOutputEncoding = $start.StandardErrorEncoding = [Text.Encoding]::UTF8
    $folder = $PSCmdlet.SessionState.Path.CurrentFileSystemLocation.ProviderPath
    if ([IO.Directory]::Exists($folder)) { $start.WorkingDirectory = $folder }
    $arguments = [Text.Encoding]::UTF8.GetBytes((ConvertTo-Json @($Command + '--json' + '--' + $Operands)))

    try { $process = [Diagnostics.Process]::Start($start) }
    catch { return Write-Failure OpenError "Cannot start ${node}: $($_.Exception.GetBaseException().Message)" }
    try {
        $stderr = $process.StandardError.ReadToEndAsync()
        $process.StandardInput.BaseStream.Write($arguments, 0, $arguments.Length)
        $process.StandardInput.Close()
        $stdout = $process.StandardOutput.ReadToEnd()
        $process.WaitForExit()
        $code = $process.ExitCode
        $complaint = $stderr.Result.Trim()
    } finally { $process.Dispose() }

    if (-not $stdout) { return Write-Failure InvalidResult "toastbell exited with $code and no result." $complaint }
    $result = ConvertFrom-Json $stdout
    # Other exits with 1, such as the doctor's on a fault, still give their report.
    if ($code -ne 0 -and $result.error) {
        $category = if ($code -eq 2) { 'InvalidArgument' } else { 'InvalidOperation' }
        return Write-Failure $category $result.error $result.fix
    }
    if ($complaint) { $PSCmdlet.WriteWarning($complaint) }
    $result
}
