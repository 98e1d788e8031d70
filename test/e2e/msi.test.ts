import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, test } from 'node:test';
import { buildMsi, readTable } from '../../installer/msi.ts';
import { version } from '../../package.json';
import { makeWindows, needs, packed, snapshot, suiteScope, tempFolder, waitFor } from '../rig/index.ts';
import { buildRelease } from '../rig/released.ts';

const MSI_KEY = 'HKCU\\Software\\Toastbell\\Installer';
const OWN_APP_ENTRY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Toastbell';
/** What Wine, its installer and PowerShell make for themselves. */
const SYSTEM_FILES = /^AppData\/(Local\/Microsoft\/(PowerShell|Windows)(\/|$)|Roaming\/Microsoft(\/Installer)?$)/;
const SYSTEM_KEYS = /\\Microsoft\\Installer(\\(Features|Products|UpgradeCodes))?$/;
const USER_PATH = 'C:\\tools';

/** The MSI of release 0.1.0, made by that release's own scripts. */
function buildReleasedMsi(scope) {
  const folder = join(buildRelease(scope), '..', '..');
  execFileSync(process.execPath, ['--import', 'tsx', 'installer/build.ts'], { cwd: folder });
  return join(folder, 'out', 'toastbell-0.1.0-x64.msi');
}

function withUpgradeNotice(msi) {
  // Windows tells the old version that it goes for an upgrade. Wine does not, but puts this column on its command line.
  const [code, minimum, maximum, , attributes] = readTable(msi, 'Upgrade').find((row) => row[6] === 'OLDERVERSION');
  const insert = `INSERT INTO Upgrade (UpgradeCode, VersionMin, VersionMax, Attributes, Remove, ActionProperty)
    VALUES ('${code}', '${minimum}', '${maximum}', ${attributes}, 'ALL UPGRADINGPRODUCTCODE=[ProductCode]', 'OLDERVERSION')`;
  execFileSync('msibuild', [msi, '-q', "DELETE FROM Upgrade WHERE ActionProperty = 'OLDERVERSION'", '-q', insert]);
  return msi;
}

/** A user with a PATH of their own, Windows Terminal, and no Node. */
async function makeUser(t, terminalSettings) {
  const windows = await makeWindows(t);
  const settings = windows.toHost(`${windows.env.LOCALAPPDATA}\\Microsoft\\Windows Terminal\\settings.json`);
  mkdirSync(dirname(settings), { recursive: true });
  writeFileSync(settings, terminalSettings);
  await windows.run('reg.exe', ['add', 'HKCU\\Environment', '/v', 'PATH', '/d', USER_PATH, '/f']);

  const env = { PATH: 'C:\\windows\\system32;C:\\windows', WINEPATH: undefined };
  async function registry() {
    const keys = await windows.registry();
    // Wine leaves a stray ";" for each removal.
    keys['HKCU\\Environment'].PATH = keys['HKCU\\Environment'].PATH.split(';').filter(Boolean).join(';');
    for (const key of Object.keys(keys)) if (SYSTEM_KEYS.test(key)) delete keys[key];
    return keys;
  }
  const userPath = async () => (await registry())['HKCU\\Environment'].PATH;
  return {
    windows,
    settings,
    env,
    registry,
    userPath,
    files: () => Object.entries(snapshot(windows.toHost(windows.home))).filter(([path]) => !SYSTEM_FILES.test(path)),
    msiexec: async (verb, msi, ...more) =>
      (await windows.run('msiexec.exe', [verb, windows.toWindows(msi), '/qn', ...more], { env })).code,
    /** Runs a command in a newly opened Command Prompt. */
    prompt: async (command) =>
      windows.run('C:\\windows\\system32\\cmd.exe', [`/c ${command}`], {
        verbatim: true,
        env: { ...env, PATH: `${env.PATH};${await userPath()}` },
      }),
  };
}

describe('the MSI', needs('wine', 'msi'), () => {
  const folder = tempFolder(suiteScope());
  let msi;
  before(() => void (msi = withUpgradeNotice(buildMsi(packed(), folder))));

  test('upgrades a 0.1.0 in use, notifies and leaves no trace, with no Node there', needs('release'), async (t) => {
    const releasedMsi = buildReleasedMsi(t);
    const { windows, settings, env, registry, userPath, files, msiexec, prompt } = await makeUser(t, '{ } // mine\n');
    const programFolder = `${windows.env.LOCALAPPDATA}\\Programs\\Toastbell`;
    const read = (path) => readFileSync(windows.toHost(path), 'utf8');
    const hooksOf = (path) => JSON.parse(read(`${windows.home}\\${path}`)).hooks;
    const claudeHooks = () => hooksOf('.claude\\settings.json');
    mkdirSync(windows.toHost(`${windows.home}\\.claude`));
    writeFileSync(windows.toHost(`${windows.home}\\.claude\\settings.json`), '{\r\n\t"model": "x"\r\n}');
    const [filesBefore, registryBefore] = [files(), await registry()];

    assert.equal(await msiexec('/i', releasedMsi), 0);
    // A second agent is what an upgrade by way of "uninstall" would lose.
    assert.equal((await prompt('toastbell install --agent claude --bell-style audible')).code, 0);
    const [oldGemini, oldClaude] = [hooksOf('.gemini\\extensions\\toastbell\\hooks\\hooks.json'), claudeHooks()];
    await windows.hook('Notification', windows.payload('notification-exec', { session_id: 'waits' }), { env });
    const waiting = await waitFor(() => windows.toasts()[0], 'the toast');
    const config = `${windows.toastbellHome}\\config.jsonc`;
    const kept = () => [read(config), readFileSync(settings, 'utf8')];
    const [keptBefore, oldNotifier] = [kept(), windows.notifierPid()];

    assert.equal(await msiexec('/i', msi), 0);
    await windows.waitForExit(oldNotifier);
    assert.deepEqual(kept(), keptBefore);
    assert.match(readFileSync(settings, 'utf8'), /bellStyle/);
    assert.match(read(`${programFolder}\\NODE-LICENSE.txt`), /^Node\.js is licensed/);
    const runtimes = readdirSync(windows.toHost(`${windows.toastbellHome}\\runtime`));
    assert.deepEqual(
      runtimes.map((name) => name.split('-')[0]),
      [version],
    );
    assert.equal(await userPath(), `${USER_PATH};${programFolder}\\bin`);
    assert.equal((await registry())[OWN_APP_ENTRY], undefined);
    assert.notEqual((await prompt('node --version')).code, 0);
    assert.match((await prompt('toastbell install')).stdout, /nothing changed/);
    for (const list of Object.values<{ hooks }[]>(claudeHooks()))
      assert.equal(list.flatMap(({ hooks }) => hooks).length, 1);
    const sessions = JSON.parse((await prompt('toastbell sessions --json')).stdout);
    assert.deepEqual(
      sessions.map(({ id, state }) => [id, state]),
      [[waiting.tag, 'waiting']],
    );

    async function nextToast(sent) {
      const count = windows.toasts().length;
      await sent();
      return waitFor(() => windows.toasts()[count], 'the toast');
    }
    const ending = windows.payload('after-agent-short', { session_id: 'waits', timestamp: new Date().toISOString() });
    const { command, env: hookEnv } = oldGemini.AfterAgent[0].hooks[0];
    await nextToast(() => windows.hook('AfterAgent', ending, { command, env: { ...env, ...hookEnv } }));
    const stop = oldClaude.Stop[0].hooks[0];
    const input = JSON.stringify({ session_id: 'old', cwd: windows.project, hook_event_name: 'Stop' });
    await nextToast(() => windows.run(stop.command, stop.args, { env, input }));
    await nextToast(() => windows.hook('Notification', windows.payload('notification-exec'), { env }));
    assert.deepEqual(
      windows
        .toasts()
        .slice(0, 4)
        .map(({ tag, texts }) => [texts[0].split(' · ')[1], tag === waiting.tag]),
      [
        ['Gemini CLI needs approval', true],
        ['Gemini CLI finished', true],
        ['Claude Code finished', false],
        ['Gemini CLI needs approval', false],
      ],
    );
    assert.equal(await msiexec('/i', releasedMsi), 1603, 'a downgrade is refused');
    assert.equal((await prompt('toastbell --version')).stdout.trim(), version);

    // The next version must find this one as willing to stay set up as 0.1.0 was.
    const undoing = (file) => readTable(file, 'InstallExecuteSequence').find(([action]) => action === 'UndoSetUp')[1];
    assert.equal(undoing(msi), undoing(releasedMsi));

    // Removal keeps a configuration, as "uninstall" does.
    rmSync(windows.toHost(config));
    assert.equal(await msiexec('/x', msi), 0);
    assert.deepEqual(files(), filesBefore);
    assert.deepEqual(await registry(), registryBefore);
  });

  test('takes over from npm, in a chosen folder, with Script Host off and a broken Terminal file', async (t) => {
    const { windows, settings, registry, files, msiexec, prompt } = await makeUser(t, '{ "profiles": ');
    const scriptHost = 'HKCU\\Software\\Microsoft\\Windows Script Host\\Settings';
    await windows.run('reg.exe', ['add', scriptHost, '/v', 'Enabled', '/t', 'REG_DWORD', '/d', '0', '/f']);
    // Wine's Script Host ignores that switch.
    rmSync(windows.toHost('C:\\windows\\system32\\wscript.exe'));
    const [filesBefore, registryBefore] = [files(), await registry()];
    await windows.toastbell(['install']);
    const hooks = () => snapshot(windows.toHost(`${windows.home}\\.gemini`));
    const hooksOfNpm = hooks();
    assert.ok((await registry())[OWN_APP_ENTRY]);

    assert.equal(await msiexec('/i', msi, 'INSTALLDIR=C:\\apps'), 0);
    assert.deepEqual(hooks(), hooksOfNpm);
    const keys = await registry();
    assert.deepEqual([keys[MSI_KEY], keys[OWN_APP_ENTRY]], [{ Folder: 'C:\\apps\\' }, undefined]);
    assert.equal(readFileSync(settings, 'utf8'), '{ "profiles": ');
    const doctor = await prompt('toastbell doctor');
    assert.equal(doctor.code, 1);
    assert.match(doctor.stdout, /Windows Terminal\\settings\.json.*line 1/);

    assert.equal(await msiexec('/x', msi), 0);
    assert.equal(existsSync(windows.toHost('C:\\apps')), false);
    assert.deepEqual(files(), filesBefore);
    assert.deepEqual(await registry(), registryBefore);
  });
});
