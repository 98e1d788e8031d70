# Shows or withdraws a toast where the native addon cannot. Only Windows PowerShell has these WinRT types.
$ErrorActionPreference = 'Stop'
$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]

switch ($env:TOASTBELL_ACTION) {
    'show' {
        $xml = [Windows.Data.Xml.Dom.XmlDocument, Windows.Data.Xml.Dom, ContentType = WindowsRuntime]::new()
        $xml.LoadXml($env:TOASTBELL_XML)
        $toast = [Windows.UI.Notifications.ToastNotification, Windows.UI.Notifications, ContentType = WindowsRuntime]::new($xml)
        $toast.Tag = $env:TOASTBELL_TAG
        $toast.Group = $env:TOASTBELL_GROUP
        $manager::CreateToastNotifier($env:TOASTBELL_APP).Show($toast)
        # This PowerShell is ended next, and Windows drops a toast whose sender goes at once.
        Start-Sleep -Milliseconds 100
    }
    'remove' { $manager::History.Remove($env:TOASTBELL_TAG, $env:TOASTBELL_GROUP, $env:TOASTBELL_APP) }
    'clear' { $manager::History.Clear($env:TOASTBELL_APP) }
}
