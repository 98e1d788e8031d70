# It takes an -ErrorAction of its own, so that a lost notification cannot stop the script that ran the block.
function Send-Ending {
    [CmdletBinding()]
    param([int] $Code, [long] $Milliseconds, [string] $Text)

    $null = Invoke-CommandLine ended $Code, $Milliseconds, PowerShell, $Text
}
