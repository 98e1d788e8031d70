# ConvertFrom-Json leaves a time as text in 5.1, and makes it a DateTime in UTC in 7.
function ConvertTo-LocalTime($Time) {
    if ($Time) { ([datetime] $Time).ToLocalTime() } else { $null }
}
