# Counts the tabs of a Windows Terminal window whose title matches a pattern, and selects the tab if it is the only one.
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName UIAutomationClient, UIAutomationTypes
$element = [Windows.Automation.AutomationElement]
$window = $element::FromHandle([IntPtr][long]$env:TOASTBELL_WINDOW)
$isTab = [Windows.Automation.PropertyCondition]::new($element::ControlTypeProperty, [Windows.Automation.ControlType]::TabItem)

# A new title takes a moment to reach its tab.
foreach ($try in 1..4) {
    $tabs = @($window.FindAll('Descendants', $isTab) | Where-Object { $_.Current.Name -cmatch $env:TOASTBELL_PATTERN })
    if ($tabs.Count) { break }
    Start-Sleep -Milliseconds 100
}
if ($tabs.Count -eq 1) {
    $tab = $tabs[0].GetCurrentPattern([Windows.Automation.SelectionItemPattern]::Pattern)
    # Select() moves the keyboard to the tab's header, and Terminal hands it back only when the selection changes.
    if (-not $tab.Current.IsSelected) { $tab.Select() }
}
$tabs.Count
