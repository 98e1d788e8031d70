# Passes an agent's event to toastbell's notifier. The agent waits meanwhile, and each kind of .NET call costs it
# milliseconds (a cmdlet far more), so there are few. Where this fails, the caller starts Node.
param($Agent, $HookEvent)
$ErrorActionPreference = 'Stop'
if ($env:TOASTBELL_DISABLE -eq '1') { return }

$address = [IO.File]::ReadAllLines("$PSScriptRoot\..\address")
$pipe = [IO.Pipes.NamedPipeClientStream]::new('.', $address[3], 'InOut', 'Asynchronous')
$pipe.Connect(100)

# The body is streamed, and ends with the connection: its stated length is only a ceiling.
$head = [Text.Encoding]::UTF8.GetBytes(
    "PUT /hook/$Agent/$HookEvent HTTP/1.1`r`nHost: toastbell`r`nExpect: 100-continue`r`nContent-Length: 9999999999`r`n" +
    "X-Pid: $PID`r`nX-WT_SESSION: $env:WT_SESSION`r`nX-WT_PROFILE_ID: $env:WT_PROFILE_ID`r`n" +
    "X-TERM_PROGRAM: $env:TERM_PROGRAM`r`n`r`n")
$pipe.Write($head, 0, $head.Length)

# The notifier acknowledges with the address file's second line, which no stand-in knows. The head's bytes take it in.
if (-not $pipe.ReadAsync($head, 0, $head.Length).Wait(700)) { exit 3 }
if (-not [Text.Encoding]::UTF8.GetString($head).Contains($address[1])) { exit 3 }

# Stdin may never close.
try { $null = [Console]::OpenStandardInput().CopyToAsync($pipe).Wait(1500) } catch { exit 3 }
