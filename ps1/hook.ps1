# Passes an agent's event to toastbell's notifier. The agent waits meanwhile, and each kind of .NET call or operator
# costs it milliseconds, as does a type without its "System." (a cmdlet far more). Where this fails, the caller starts Node.
param($Agent, $HookEvent)
if ($env:TOASTBELL_DISABLE) { if ($env:TOASTBELL_DISABLE -eq '1') { return } }
$ErrorActionPreference = 'Stop'

$null, $null, $null, $name, $greeting = [System.IO.File]::ReadAllLines("$PSScriptRoot\..\address")
$pipe = [System.IO.Pipes.NamedPipeClientStream]::new($name)
$pipe.Connect(100)

# The body is streamed, and ends with the connection: its stated length is only a ceiling.
$bytes = [System.Text.Encoding]::UTF8.GetBytes("PUT /hook/$Agent/$HookEvent HTTP/1.1`r`nHost: toastbell`r`nExpect: 100-continue`r`nContent-Length: 9999999999`r`nX-Pid: $PID`r`nX-WT_SESSION: $env:WT_SESSION`r`nX-WT_PROFILE_ID: $env:WT_PROFILE_ID`r`nX-TERM_PROGRAM: $env:TERM_PROGRAM`r`nX-CLAUDE_CODE_ENTRYPOINT: $env:CLAUDE_CODE_ENTRYPOINT`r`nX-CLAUDE_CODE_EXECPATH: $env:CLAUDE_CODE_EXECPATH`r`n`r`n")
$pipe.Write($bytes, 0, $bytes.Length)

# No stand-in knows the notifier's greeting. In a string, bytes become numbers, which is how the address file has it.
if ($pipe.ReadAsync($bytes, 0, 64).Wait(700)) {} else { exit 3 }
if ("$bytes" -notlike "$greeting *") { exit 3 }

# Stdin may never close.
try { $null = [System.Console]::OpenStandardInput().CopyToAsync($pipe).Wait(1500) } catch { exit 3 }
