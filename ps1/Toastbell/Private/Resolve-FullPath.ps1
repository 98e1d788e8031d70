# Only PowerShell knows its own drives and "~".
function Resolve-FullPath([string] $Path) {
    $PSCmdlet.GetUnresolvedProviderPathFromPSPath($Path)
}
