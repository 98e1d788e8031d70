# Passes an agent's event to toastbell's notifier. It uses no cmdlet, as each would load a module while the agent waits.
# Where it fails, the caller starts Node: after an error, stdin is still unread; after exit code 3, it may not be.
param($Agent, $HookEvent)
$ErrorActionPreference = 'Stop'
if ([Environment]::GetEnvironmentVariable('TOASTBELL_DISABLE') -eq '1') { exit 0 }

$address = [IO.File]::ReadAllLines("$PSScriptRoot\..\address")
$pipe = [IO.Pipes.NamedPipeClientStream]::new('.', $address[0].Substring('\\.\pipe\'.Length), 'InOut', 'Asynchronous')
$pipe.Connect(100)

$head = [Text.Encoding]::UTF8.GetBytes(
    "PUT /hook/$Agent/$HookEvent HTTP/1.1`r`nHost: toastbell`r`nExpect: 100-continue`r`nTransfer-Encoding: chunked`r`n" +
    "X-Pid: $PID`r`nX-WT_SESSION: $env:WT_SESSION`r`nX-WT_PROFILE_ID: $env:WT_PROFILE_ID`r`n" +
    "X-TERM_PROGRAM: $env:TERM_PROGRAM`r`n`r`n")
$pipe.Write($head, 0, $head.Length)

# Only the real notifier knows the second line of the address file.
$answer = [byte[]]::new(256)
$reading = $pipe.ReadAsync($answer, 0, 256)
if (-not $reading.Wait(600) -or -not [Text.Encoding]::UTF8.GetString($answer).Contains($address[1])) { exit 3 }

# Stdin may never close, so what has come by then must do.
$stdin = [IO.MemoryStream]::new()
$null = [Console]::OpenStandardInput().CopyToAsync($stdin).Wait(800)
$body = $stdin.ToArray()
try {
    $size = [Text.Encoding]::UTF8.GetBytes("$($body.Length.ToString('x'))`r`n")
    $end = [Text.Encoding]::UTF8.GetBytes("`r`n0`r`n`r`n")
    $pipe.Write($size, 0, $size.Length)
    if (-not $pipe.WriteAsync($body, 0, $body.Length).Wait(600)) { exit 3 }
    $null = $pipe.WriteAsync($end, 0, $end.Length)
    $reading = $pipe.ReadAsync($answer, 0, 256)
    if ($reading.Wait(400) -and $reading.Result) { exit 0 }
} catch {}
exit 3
