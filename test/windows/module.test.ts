import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { defer, makeWindows, needs, packed, repoFile, suiteScope, waitFor } from '../rig/index.ts';

const manifest = readFileSync(repoFile('ps1/Toastbell/Toastbell.psd1'), 'utf8');
const cmdlets = readdirSync(repoFile('ps1/Toastbell/Public'))
  .map((file) => file.replace('.ps1', ''))
  .toSorted();

test("the manifest has the package's version, and exports each cmdlet", () => {
  const { version } = JSON.parse(readFileSync(repoFile('package.json'), 'utf8'));
  assert.equal(/ModuleVersion += '(.*)'/.exec(manifest)[1], version.split('-')[0]);
  assert.deepEqual(manifest.match(/\b\w+-Toastbell\w*/g), cmdlets);
});

// One PowerShell serves all tests: it runs each N.ps1 as a user's script, and answers in N.json.
const SERVER = `
  Set-StrictMode -Version Latest
  for ($n = 0; ; $n++) {
    $file = "$env:MAILBOX\\$n"
    while (-not [IO.File]::Exists("$file.go")) { [Threading.Thread]::Sleep(20) }
    if (-not [IO.File]::Exists("$file.ps1")) { exit 0 }
    $answer = @{ output = @(); errors = @(); warnings = @() }
    try {
      & "$file.ps1" 2>&1 3>&1 6>$null | ForEach-Object {
        if ($_ -is [Management.Automation.ErrorRecord]) { $answer.errors += "$($_.CategoryInfo.Activity): $_" }
        elseif ($_ -is [Management.Automation.WarningRecord]) { $answer.warnings += "$_" }
        else { $answer.output += , $_ }
      }
    } catch { $answer.thrown = "$_" }
    [IO.File]::WriteAllText("$file.json", (ConvertTo-Json $answer -Depth 4))
    [IO.File]::WriteAllText("$file.done", '')
  }`;

const quote = (text) => `'${text.replaceAll("'", "''")}'`;

describe('the PowerShell module', needs('windows'), () => {
  const scope = suiteScope();
  let windows, mailbox;
  let scripts = 0;
  const exists = (path) => existsSync(windows.toHost(path));
  const moduleOf = (folder) => `${folder}\\dist\\ps1\\Toastbell`;
  const load = (folder) => `Remove-Module Toastbell -ErrorAction Ignore; Import-Module ${quote(folder)}`;

  async function attempt(script) {
    const file = `${mailbox}/${scripts++}`;
    writeFileSync(`${file}.ps1`, `\uFEFF${script}`);
    writeFileSync(`${file}.go`, '');
    await waitFor(() => existsSync(`${file}.done`), script);
    return JSON.parse(readFileSync(`${file}.json`, 'utf8'));
  }

  /** The output of a script that must not complain. */
  async function run(script) {
    const { output, ...complaints } = await attempt(script);
    assert.deepEqual(complaints, { errors: [], warnings: [] });
    return output;
  }

  before(async () => {
    windows = await makeWindows(scope);
    cpSync(packed(), windows.toHost(windows.packageFolder), { recursive: true });
    const MAILBOX = `${windows.env.TEMP}\\module`;
    mkdirSync((mailbox = windows.toHost(MAILBOX)));
    const encoded = Buffer.from(SERVER, 'utf16le').toString('base64');
    const args = ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-EncodedCommand', encoded];
    const terminal = await windows.openTerminal();
    // On a slow machine the rig stops waiting for it before the tests are through.
    const ended = terminal.run(windows.powershell, args, { env: { MAILBOX }, timeout: 600_000 }).catch(() => {});
    defer(scope, () => (writeFileSync(`${mailbox}/${scripts}.go`, ''), ended));
    await run(load(moduleOf(windows.packageFolder)));
  });

  test('each cmdlet has help with an example, and -WhatIf where it changes something', async () => {
    const described = await run(`Get-Command -Module Toastbell | Sort-Object Name | ForEach-Object {
      $help = $_.ScriptBlock.Ast.GetHelpContent()
      if ($help.Synopsis -and $help.Examples.Count) { "$($_.Name) $($_.Parameters.ContainsKey('WhatIf'))" } }`);
    const changes = /^(Install|Uninstall|Repair|Set|Suspend|Resume|Clear)-/;
    assert.deepEqual(
      described,
      cmdlets.map((name) => `${name} ${changes.test(name) ? 'True' : 'False'}`),
    );
  });

  test('Install-Toastbell only looks with -WhatIf, and otherwise sets up the agents named', async () => {
    const planned = await run('Install-Toastbell -WhatIf');
    assert.equal(planned[0].Status, 'pending');
    assert.ok(!exists(windows.toastbellHome));

    const [table, status] = await run(`Install-Toastbell -Agent gemini, claude -BellStyle audible, taskbar |
      Out-String -Width 300; Get-ToastbellStatus`);
    assert.match(table, /Status +Label +Target[^]*changed Claude Code +.*settings\.json/);
    assert.deepEqual([status.Installed, status.Agents, status.SnoozedUntil], [true, ['gemini', 'claude'], null]);
    assert.equal(status.Home, windows.toastbellHome);
    assert.deepEqual(status.Profiles[1], { Agent: 'claude', Folder: `${windows.home}\\.claude` });
    assert.deepEqual([status.Links, status.LinkedDesktops], [[], 0]);
    const labels = status.Steps.flatMap(({ Name, Label }) => (Name === 'toastbell' ? Label : []));
    assert.deepEqual([labels.length > 5, new Set(labels).size], [true, labels.length], labels.join());
  });

  test('text arrives whole, also with the argument passing of 5.1', async () => {
    const texts = [
      ['-n "a b" \'c\' %PATH% $HOME', 'C:\\my folder\\'],
      ['--json', ''],
      ['빌드 완료 🔔', '\\"한글\\" & ^ | `n'],
    ];
    // A runner may have no desktop to show them on.
    const { output } = await attempt(`$global:PSNativeCommandArgumentPassing = 'Legacy'
      ${texts.map((pair) => `Send-Toastbell ${pair.map(quote).join(' ')} -PassThru`).join('\n')}`);
    assert.deepEqual(
      output.map(({ Title, Body }) => [Title, Body]),
      texts,
    );
  });

  test('Send-Toastbell takes text and objects from the pipeline, and goes on after an error', async () => {
    const { output, errors } = await attempt(`
      'body' | Send-Toastbell given -PassThru
      'title', ' ', [pscustomobject] @{ Title = 'a'; Body = 'b' }, [pscustomobject] @{ Title = 'c' } |
        Send-Toastbell -PassThru`);
    assert.deepEqual(
      output.map(({ Title, Body }) => `${Title}/${Body}`),
      ['given/body', 'title/', 'a/b', 'c/'],
    );
    assert.ok(errors.includes('Send-Toastbell: The title is empty.'), errors.join());
  });

  test('settings are set, read, completed and reset', async () => {
    const values = await run(`
      Set-ToastbellSetting quiet.projects '-가게', 'C:\\my "work"\\'
      Set-ToastbellSetting quiet.whenLooking $false
      Set-ToastbellSetting quiet.minTurnSeconds 1.5
      Set-ToastbellSetting quiet.hours 22:00-07:00 -WhatIf
      $changed = Get-ToastbellSetting quiet.* | Where-Object { -not $_.IsDefault }
      $changed | ForEach-Object { ConvertTo-Json $_.Value }
      $changed | Set-ToastbellSetting -Default`);
    assert.deepEqual(values.map(JSON.parse), [false, ['-가게', 'C:\\my "work"\\'], 1.5]);
    assert.deepEqual(await run('(Get-ToastbellSetting | Where-Object { -not $_.IsDefault }).Name'), [
      'install.bellStyle',
    ]);
    assert.deepEqual(
      await run(`(TabExpansion2 'Set-ToastbellSetting sou' 24).CompletionMatches | ForEach-Object CompletionText`),
      ['sound.approval', 'sound.done', 'sound.volume'],
    );
  });

  test("errors give the cause and the fix, and obey the script's preference", async () => {
    const { output, errors, thrown } = await attempt(`
      (Get-ToastbellSetting 소리, language).Name
      Set-ToastbellSetting language klingon; $?
      $ErrorActionPreference = 'Stop'
      Suspend-Toastbell soon -ErrorAction SilentlyContinue
      Suspend-Toastbell never
      'not reached'`);
    assert.deepEqual(output, ['language', false]);
    assert.equal(errors.length, 2);
    assert.match(errors[0], /^Get-ToastbellSetting: There is no setting "소리"\. The closest names are /);
    assert.equal(
      errors[1],
      'Set-ToastbellSetting: "klingon" is not a valid value for language. It takes auto, en, ko.',
    );
    assert.match(thrown, /^"never" is not a valid length for a snooze\./);
  });

  test('Suspend-Toastbell keeps units that PowerShell has a meaning for, and Resume-Toastbell ends it', async () => {
    const output = await run(`
      $snoozes = (Suspend-Toastbell 2d), (Suspend-Toastbell 7200s), (Suspend-Toastbell (New-TimeSpan -Hours 27))
      Suspend-Toastbell 5h -WhatIf
      Resume-Toastbell -WhatIf
      $snoozes + (Get-ToastbellStatus) | ForEach-Object { [int] ($_.SnoozedUntil.ToUniversalTime() - [datetime]::UtcNow).TotalHours }
      Resume-Toastbell
      $null -eq (Get-ToastbellStatus).SnoozedUntil`);
    assert.deepEqual(output, [48, 2, 27, 27, true]);
  });

  test('Get-ToastbellSession gives an object for each session', async () => {
    assert.deepEqual(await run('@(Get-ToastbellSession).Count'), [0]);
    await windows.hook('Notification', windows.payload('notification-exec'));
    await waitFor(async () => (await run('@(Get-ToastbellSession).Count'))[0] === 1, 'the session');
    const [session, kind, table] = await run(`$s = Get-ToastbellSession; $s; "$($s.Since.Kind)"; $s | Out-String`);
    assert.deepEqual([session.State, session.Project, kind], ['waiting', 'shop', 'Local']);
    assert.match(table, new RegExp(`Id +State +Since[^]*${session.Id.slice(0, 6)} +waiting`));
    assert.deepEqual([session.Machine, session.Requests, session.Muted], [null, [session.Request], false]);
  });

  test('piped sessions are muted, unmuted and dismissed, an empty pipeline touches none, and the log tells', async () => {
    const output = await run(`$s = Get-ToastbellSession
      @() | Suspend-ToastbellSession; $s | Suspend-ToastbellSession -WhatIf; (Get-ToastbellSession).Muted
      $s | Suspend-ToastbellSession; (Get-ToastbellSession).Muted
      Resume-ToastbellSession shop; (Get-ToastbellSession).Muted
      $s | Clear-ToastbellAlert`);
    assert.deepEqual(output, [false, true, false]);
    const { errors } = await attempt('Clear-ToastbellAlert blog; Show-ToastbellSession blog');
    assert.deepEqual(
      errors.map((error) => /^(.*): No live session has/.exec(error)?.[1]),
      ['Clear-ToastbellAlert', 'Show-ToastbellSession'],
    );
    const approvals = 'Get-ToastbellLog -Last 20 | Where-Object Event -eq approval';
    const [entry] = await waitFor(() => run(approvals).then((found) => found.length && found), 'the log');
    assert.deepEqual([entry.Project, entry.Agent], ['shop', 'Gemini CLI']);
  });

  test("Invoke-Toastbell runs in the caller's scope, and passes everything on", async () => {
    const { output, errors, thrown } = await attempt(`
      $before = 1
      Invoke-Toastbell { $after = $before + 1; $env:TOASTBELL_DISABLE; Write-Error soft; cmd /c exit 3 } 3>$null
      $after, $LASTEXITCODE, (Test-Path env:TOASTBELL_DISABLE)
      $env:TOASTBELL_DISABLE = '0'
      Invoke-Toastbell { 'fine' } 3>$null
      $LASTEXITCODE
      try { Invoke-Toastbell { throw 'hard' } 3>$null } finally { $env:TOASTBELL_DISABLE; $env:TOASTBELL_DISABLE = $null }`);
    assert.deepEqual(output, ['1', 2, 3, false, 'fine', 0, '0']);
    assert.deepEqual([errors, thrown], [['Write-Error: soft'], 'hard']);
  });

  test('Invoke-Toastbell notifies once for each block, with its text in the body alone', needs('wine'), async () => {
    const shown = windows.toasts().length;
    await run(`Invoke-Toastbell { cmd /c exit 3 }; Invoke-Toastbell { $token = 'abc' }
      try { Invoke-Toastbell { throw } } catch {}`);
    const texts = windows.toasts().map((toast) => toast.texts.join('|').replace(/\d+ s/, 'N s'));
    assert.deepEqual(texts.slice(shown), [
      'PowerShell failed|Exit code 3 · Took N s · PowerShell "cmd /c exit 3"',
      `PowerShell finished|Exit code 0 · Took N s · PowerShell "$token = '•••'"`,
      'PowerShell failed|Exit code 1 · Took N s · PowerShell throw',
    ]);
  });

  test('Test-Toastbell reports a fault as a result, and Repair-Toastbell mends it', async () => {
    const hooks = `${windows.home}\\.gemini\\extensions\\toastbell\\hooks\\hooks.json`;
    rmSync(windows.toHost(hooks));
    const faults = await run('Test-Toastbell -Quick | Where-Object Repairable');
    assert.equal(faults[0].Status, 'fault');
    assert.deepEqual(await run('Repair-Toastbell -WhatIf'), faults);
    assert.ok(!exists(hooks));

    const { output } = await attempt('Repair-Toastbell -Quick');
    assert.deepEqual([output[0].Status, output[0].Message], ['mended', faults[0].Message]);
    assert.ok(exists(hooks));
  });

  test("with no Node on the PATH it uses the MSI's, or the copy in toastbell's home, or says what is missing", async () => {
    const [msi, alone] = [`${windows.env.TEMP}\\Programs\\toastbell`, `${windows.home}\\Modules\\Toastbell`];
    cpSync(packed(), windows.toHost(msi), { recursive: true });
    cpSync(windows.toHost(windows.nodeExe), windows.toHost(`${msi}\\node.exe`), { dereference: true });
    cpSync(repoFile('dist/ps1/Toastbell'), windows.toHost(alone), { recursive: true });
    const { output, errors, warnings } = await attempt(`
      $env:PATH = "$env:SystemRoot\\System32"
      $env:TOASTBELL_HOME = "$env:TEMP\\empty"
      Get-ToastbellStatus
      ${load(moduleOf(msi))}; (Get-ToastbellStatus).Installed
      ${load(alone)}; Get-ToastbellStatus
      Invoke-Toastbell { 'ran' } -ErrorAction Stop
      $env:TOASTBELL_HOME = $null
      (Get-ToastbellStatus).Installed`);
    assert.deepEqual(output, [false, 'ran', true]);
    assert.match(
      errors.join('\n'),
      /^.*cli\.cjs: Node is not on the PATH\..*\n.*Cannot find toastbell in .*\\empty\..*$/,
    );
    assert.match(warnings.join(), /^No notification was shown\. Cannot find toastbell/);
  });

  test('Uninstall-Toastbell disconnects a profile or an agent, or removes even the copy that it runs', async () => {
    const agents = await run(`Uninstall-Toastbell -WhatIf
      $null = Install-Toastbell -Agent opencode
      $null = Uninstall-Toastbell -ProfileFolder "$env:USERPROFILE\\.claude"; "$((Get-ToastbellStatus).Agents)"
      $null = Uninstall-Toastbell -Agent opencode; "$((Get-ToastbellStatus).Agents)"`);
    assert.deepEqual(agents, ['gemini opencode', 'gemini']);
    await run('Uninstall-Toastbell -Purge');
    assert.ok(!exists(`${windows.toastbellHome}\\bin`) && !exists(`${windows.toastbellHome}\\config.jsonc`));
  });
});
