import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { before, describe, test } from 'node:test';
import { bundled } from '../rig/bundle.ts';
import { makeWindows, needs, suiteScope } from '../rig/index.ts';

const CURRENT = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion';
const POLICIES = 'Software\\Policies\\Microsoft';

describe('the doctor on Windows', needs('wine'), () => {
  const scope = suiteScope();
  let windows;
  const scoop = (path) => windows.toHost(`${windows.home}\\scoop\\${path}`);
  const settings = () => scoop('persist\\windows-terminal\\settings\\settings.json');
  const manifest = () => scoop('apps\\windows-terminal\\current\\manifest.json');

  async function doctor(...flags) {
    const { code, stdout } = await windows.toastbell(['doctor', '--json', ...flags]);
    const { checks } = JSON.parse(stdout);
    const about = (topic) => checks.flatMap(({ id, status, message }) => (id === topic ? `${status}: ${message}` : []));
    return { code, checks, about: (topic) => about(topic).join('\n') };
  }

  /** Sets values until the test ends. A number is a DWORD, and a bigint a QWORD. */
  async function seed(t, keys) {
    const data = (value) => {
      if (typeof value === 'string') return JSON.stringify(value);
      if (typeof value === 'number') return `dword:${value.toString(16).padStart(8, '0')}`;
      return `hex(b):${Buffer.from(BigUint64Array.of(value).buffer).toString('hex').match(/../g)}`;
    };
    const load = async (write) => {
      const lines = Object.entries(keys).flatMap(([key, values]) => [
        `[${key.replace('HKCU', 'HKEY_CURRENT_USER').replace('HKLM', 'HKEY_LOCAL_MACHINE')}]`,
        ...Object.entries(values).map(([name, value]) => `"${name}"=${write(value)}`),
      ]);
      const file = `${windows.env.TEMP}\\seed.reg`;
      writeFileSync(windows.toHost(file), ['REGEDIT4', ...lines, ''].join('\r\n'));
      assert.equal((await windows.run('reg.exe', ['import', file])).code, 0);
    };
    await load(data);
    t.after(() => load(() => '-'));
  }

  async function scriptRuns() {
    const script = `${windows.env.TEMP}\\probe.ps1`;
    writeFileSync(windows.toHost(script), "'it ran'");
    const command = `[Environment]::SetEnvironmentVariable('PSExecutionPolicyPreference','Bypass'); & '${script}'`;
    return (await windows.run(windows.powershell, ['-NoProfile', '-Command', command])).stdout.trim() === 'it ran';
  }

  before(async () => {
    windows = await makeWindows(scope);
    for (const file of [settings(), manifest()]) mkdirSync(dirname(file), { recursive: true });
    writeFileSync(settings(), '{}');
    writeFileSync(manifest(), '{"version": "1.25.1"}');
    await windows.toastbell(['install']);
  });

  test('a missing Node, a stale registration and our "all" on Terminal 1.26 are mended', async () => {
    const node = windows.toHost(`${windows.toastbellHome}\\bin\\node.exe`);
    const key = 'HKCU\\Software\\Classes\\toastbell\\shell\\open\\command';
    rmSync(node);
    await windows.run('reg.exe', ['add', key, '/ve', '/d', 'C:\\old\\click.exe', '/f']);
    writeFileSync(manifest(), '{"version": "1.26.1"}');
    const { code, about } = await doctor('--quick');
    assert.equal(code, 1);
    for (const fault of [/^fault.*copy Node/m, /^fault.*Classes\\toastbell/m, /^fault.*bellStyle/m]) {
      assert.match(about('setup'), fault);
    }
    assert.match(about('terminal.bell'), /^ok/);

    assert.equal((await doctor('--quick', '--fix')).code, 0);
    assert.ok(existsSync(node));
    assert.match((await windows.registry())[key][''], /launcher\.js/);
    const { bellStyle } = JSON.parse(readFileSync(settings(), 'utf8')).profiles.defaults;
    assert.deepEqual(bellStyle, ['audible', 'window', 'taskbar']);
  });

  test('a healthy install ends with the hook run', async () => {
    const { code, checks } = await doctor();
    const system = checks.filter(({ id }) => id.startsWith('windows.'));
    assert.deepEqual(Object.fromEntries(system.map(({ id, status }) => [id.slice('windows.'.length), status])), {
      'execution-policy': 'ok',
      'language-mode': 'ok',
      'mark-of-the-web': 'ok',
      addons: 'ok',
      toasts: 'ok',
      'do-not-disturb': 'unknown',
    });
    assert.deepEqual([checks.at(-1).id, checks.at(-1).status, code], ['gemini.hook-run', 'ok', 0]);
    assert.equal(windows.toasts().length, 1);
  });

  test('toasts switched off, and a second toast that the user chose, are named and left', async (t) => {
    await seed(t, {
      [`HKCU\\${POLICIES}\\Windows\\CurrentVersion\\PushNotifications`]: { NoToastApplicationNotification: 1 },
      [`${CURRENT}\\PushNotifications`]: { ToastEnabled: 0 },
      [`${CURRENT}\\Notifications\\Settings\\Toastbell.Notifier`]: { Enabled: 0, ShowBanner: 0, ShowInActionCenter: 0 },
    });
    const saved = readFileSync(settings(), 'utf8');
    t.after(() => writeFileSync(settings(), saved));
    const defaults = { ...JSON.parse(saved).profiles.defaults, bellStyle: 'all' };
    const list = [{ name: 'Work', guid: '{1}', bellStyle: ['audible', 'notification'] }];
    writeFileSync(settings(), JSON.stringify({ profiles: { defaults, list } }));

    const { code, about } = await doctor('--quick', '--fix');
    assert.equal(code, 1);
    assert.match(
      about('windows.toasts'),
      /^fault.*policy.*\nfault.*all apps.*\nfault.*Toastbell.*\nwarning.*banners.*\nwarning.*centre.*$/,
    );
    assert.match(about('terminal.bell'), /^fault.*defaults.*second toast\.\nfault.*"Work".*1\.26\.1.*second toast\.$/);
    assert.equal(about('windows.language-mode'), '');
  });

  const [core, inbox] = [`${POLICIES}\\PowerShellCore`, `${POLICIES}\\Windows\\PowerShell`];
  const allSigned = { EnableScripts: 1, ExecutionPolicy: 'AllSigned' };
  for (const [name, keys, runs, expected] of [
    ["the machine's", { [`HKLM\\${core}`]: allSigned }, false, /^warning.*HKLM.*PowerShell 7 to AllSigned.*$/],
    [
      "the user's, which PowerShell 7 takes from Windows PowerShell",
      { [`HKCU\\${core}`]: { UseWindowsPowerShellPolicySetting: 1 }, [`HKCU\\${inbox}`]: { EnableScripts: 0 } },
      false,
      /^warning.*Windows PowerShell to Restricted.*\nwarning.*PowerShell 7 to Restricted.*$/,
    ],
    [
      "the machine's goes before the user's",
      { [`HKLM\\${core}`]: { EnableScripts: 1, ExecutionPolicy: 'Unrestricted' }, [`HKCU\\${core}`]: allSigned },
      true,
      /^ok/,
    ],
  ]) {
    test(`group policy, as the real PowerShell reads it: ${name}`, async (t) => {
      await seed(t, keys);
      const [report, ran] = await Promise.all([doctor('--quick'), scriptRuns()]);
      assert.match(report.about('windows.execution-policy'), expected);
      assert.deepEqual([report.code, ran], [0, runs]);
    });
  }

  test('Constrained Language Mode', async (t) => {
    await seed(t, {
      'HKLM\\System\\CurrentControlSet\\Control\\Session Manager\\Environment': { __PSLockdownPolicy: '4' },
    });
    const { code, about } = await doctor();
    assert.match(about('windows.language-mode'), /^warning.*pwsh\.exe is in ConstrainedLanguage/i);
    assert.equal(code, 0);
  });

  test('--fix removes the Mark of the Web', async () => {
    const mark = JSON.stringify(`${windows.toastbellHome}\\bin\\hook.ps1:Zone.Identifier`);
    await windows.node(`require('fs').writeFileSync(${mark}, '[ZoneTransfer]\\r\\nZoneId=3')`);
    assert.match((await doctor('--quick')).about('windows.mark-of-the-web'), /^warning.*hook\.ps1 is marked.*$/);
    assert.match((await doctor('--quick', '--fix')).about('windows.mark-of-the-web'), /^ok/);
  });

  test('presence', async (t) => {
    const code = bundled(windows, 'src/platform/windows/presence.ts', 'presence');
    const ask = () =>
      windows.node(`${code}
        return Object.fromEntries(Object.entries(presence).map(([name, read]) => [name, read() ?? 'unknown']));`);
    const { idleMs, ...states } = await ask();
    assert.ok(Number.isInteger(idleMs) && idleMs >= 0);
    assert.deepEqual(states, {
      choseDoNotDisturb: 'unknown',
      doNotDisturb: 'unknown',
      isLocked: false,
      isPresenting: false,
      isScreenTaken: false,
      microphoneUsers: 'unknown',
    });

    const microphone = `${CURRENT}\\CapabilityAccessManager\\ConsentStore\\microphone`;
    const now = BigInt(Date.now() - Date.UTC(1601, 0, 1)) * 10_000n;
    for (const app of ['Calls_8wekyb3d8bbwe', 'NonPackaged\\C:#Apps#calls.exe']) {
      for (const stop of [0n, now]) {
        await seed(t, { [`${microphone}\\${app}`]: { LastUsedTimeStart: now, LastUsedTimeStop: stop } });
        const name = app.split('#').at(-1);
        assert.deepEqual((await ask()).microphoneUsers, stop === 0n ? [name] : []);
        if (stop === 0n && name === 'calls.exe')
          assert.match(
            (await doctor('--quick')).about('windows.microphone'),
            /^warning: calls\.exe holds the microphone/,
          );
      }
    }

    const store = `${CURRENT}\\CloudStore\\Store`;
    const type = 'windows.data.donotdisturb.quiethourssettings';
    const ofWindows10 = `${store}\\Cache\\DefaultAccount\\$$windows.data.notifications.quiethourssettings\\Current`;
    const ofWindows11 = `${store}\\DefaultAccount\\Current\\default$${type}\\${type}`;
    for (const [key, profile, isChosen] of [
      [ofWindows10, 'AlarmsOnly', true],
      [ofWindows11, 'Unrestricted', false],
      [ofWindows11, 'PriorityOnly', true],
    ]) {
      const data = `434201${Buffer.from(`Microsoft.QuietHoursProfile.${profile}`, 'utf16le').toString('hex')}00`;
      await windows.run('reg.exe', ['add', key, '/v', 'Data', '/t', 'REG_BINARY', '/d', data, '/f']);
      assert.equal((await ask()).choseDoNotDisturb, isChosen, profile);
    }
    await windows.run('reg.exe', ['delete', store, '/f']);
  });

  test('blocked addons are warnings that say what is lost', async () => {
    await windows.kill(windows.notifierPid());
    for (const addon of ['koffi', 'toast']) {
      writeFileSync(windows.toHost(`${windows.packageFolder}\\dist\\addons\\x64\\${addon}.node`), 'blocked');
    }
    const { about } = await doctor('--quick');
    assert.match(about('windows.addons'), /^warning.*koffi.*bell does not ring.*\nwarning.*toast\.node.*PowerShell.*$/);
  });
});
