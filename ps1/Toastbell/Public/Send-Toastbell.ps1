function Send-Toastbell {
    <#
    .SYNOPSIS
    Shows a notification, from any script.
    .PARAMETER Title
    The first line. It also goes to your phone, where a push destination is set.
    .PARAMETER Body
    The text under the title.
    .PARAMETER InputObject
    Each piped item is one notification. Text becomes the body, or the title where none is given. An object may have
    the properties Title and Body.
    .PARAMETER PassThru
    Returns the words that were shown, and what each channel did with them.
    .EXAMPLE
    Send-Toastbell 'Backup finished' '412 files copied'
    .EXAMPLE
    git log -1 --oneline | Send-Toastbell -Title Deployed
    #>
    [CmdletBinding()]
    [OutputType('Toastbell.Notification')]
    param(
        [Parameter(Position = 0, ValueFromPipelineByPropertyName)] [string] $Title,
        [Parameter(Position = 1, ValueFromPipelineByPropertyName)] [string] $Body,
        [Parameter(ValueFromPipeline)] $InputObject,
        [switch] $PassThru
    )

    process {
        $words = $Title, $Body
        if ($null -ne $InputObject -and $null -eq $InputObject.Title -and $null -eq $InputObject.Body) {
            $words = if ($Title) { $Title, "$InputObject" } else { "$InputObject", $Body }
        }
        $report = Invoke-CommandLine send $words
        foreach ($outcome in $report.outcomes) {
            if ($outcome.status -eq 'failed') { Write-Failure WriteError "$($outcome.channel): $($outcome.detail)" }
        }
        if (-not ($PassThru -and $report)) { return }
        [pscustomobject] @{
            PSTypeName = 'Toastbell.Notification'
            Title      = $report.words.title
            Body       = $report.words.body
            Outcomes   = @($report.outcomes | Select-Object Channel, Status, Detail)
        }
    }
}
