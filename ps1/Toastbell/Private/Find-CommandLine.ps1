# Node and toastbell's script: of the package that holds this module, or else of the copy in toastbell's home.
function Find-CommandLine {
    $onWindows = [Environment]::OSVersion.Platform -eq 'Win32NT'
    $nodeName = if ($onWindows) { 'node.exe' } else { 'node' }

    $dist = [IO.Path]::GetFullPath([IO.Path]::Combine($PSScriptRoot, '..', '..'))
    $script = [IO.Path]::Combine($dist, 'cli.cjs')
    if ([IO.File]::Exists($script)) {
        # The MSI brings its own Node.
        $node = [IO.Path]::Combine([IO.Path]::GetDirectoryName($dist), $nodeName)
        if (-not [IO.File]::Exists($node)) {
            $node = @(Get-Command $nodeName -CommandType Application -ErrorAction Ignore)[0].Path
        }
        if ($node) { return $node, $script }
    }

    $toastbellHome = if ($env:TOASTBELL_HOME) { Resolve-FullPath $env:TOASTBELL_HOME }
    elseif ($onWindows) { "$env:LOCALAPPDATA\toastbell" }
    elseif ([IO.Directory]::Exists('/System/Library/CoreServices')) { "$HOME/Library/Application Support/toastbell" }
    elseif ($env:XDG_DATA_HOME) { "$env:XDG_DATA_HOME/toastbell" }
    else { "$HOME/.local/share/toastbell" }
    $bin = [IO.Path]::Combine($toastbellHome, 'bin')
    $copy = [IO.Path]::Combine($bin, $nodeName), [IO.Path]::Combine($bin, 'toastbell.cjs')
    if ([IO.File]::Exists($copy[0]) -and [IO.File]::Exists($copy[1])) { return $copy }

    if ([IO.File]::Exists($script)) {
        Write-Failure NotInstalled "Cannot run ${script}: Node is not on the PATH." 'Install Node 20 or later.'
    } else {
        Write-Failure NotInstalled "Cannot find toastbell in $toastbellHome." 'Run "toastbell install", or the MSI.'
    }
}
