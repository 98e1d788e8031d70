import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, test } from 'node:test';
import { buildMsi, readTable } from '../../installer/msi.ts';
import { version } from '../../package.json';
import { makeWindows, needs, packed, snapshot, suiteScope, tempFolder, waitFor } from '../rig/index.ts';

const NEWER = '99.0.0';
const MSI_KEY = 'HKCU\\Software\\Toastbell\\Installer';
const OWN_APP_ENTRY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Toastbell';
/** What Wine, its installer and PowerShell make for themselves. */
const SYSTEM_FILES = /^AppData\/(Local\/Microsoft\/(PowerShell|Windows)(\/|$)|Roaming\/Microsoft(\/Installer)?$)/;
const SYSTEM_KEYS = /\\Microsoft\\Installer(\\(Features|Products|UpgradeCodes))?$/;
const USER_PATH = 'C:\\tools';

function buildNewerMsi(folder) {
  const copy = join(folder, 'package');
  cpSync(packed(), copy, { recursive: true });
  const bundles = readdirSync(join(copy, 'dist')).filter((name) => name.endsWith('.cjs'));
  for (const file of [join(copy, 'package.json'), ...bundles.map((name) => join(copy, 'dist', name))])
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(`"${version}"`, `"${NEWER}"`));
  const msi = buildMsi(copy, folder);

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
  let msi, newerMsi;
  before(() => {
    msi = buildMsi(packed(), folder);
    newerMsi = buildNewerMsi(folder);
  });

  test('installs, notifies, upgrades and leaves no trace, with no Node on the machine', async (t) => {
    const { windows, settings, env, registry, userPath, files, msiexec, prompt } = await makeUser(t, '{ } // mine\n');
    const programFolder = `${windows.env.LOCALAPPDATA}\\Programs\\Toastbell`;
    const [filesBefore, registryBefore] = [files(), await registry()];

    assert.equal(await msiexec('/i', msi), 0);
    assert.match(readFileSync(settings, 'utf8'), /bellStyle/);
    assert.match(readFileSync(windows.toHost(`${programFolder}\\NODE-LICENSE.txt`), 'utf8'), /^Node\.js is licensed/);
    assert.equal(await userPath(), `${USER_PATH};${programFolder}\\bin`);
    assert.equal((await registry())[OWN_APP_ENTRY], undefined);
    assert.notEqual((await prompt('node --version')).code, 0);
    assert.match((await prompt('toastbell install')).stdout, /nothing changed/);

    async function hookGivesToast(session) {
      const asked = { session_id: session, details: { type: 'exec', command: session } };
      await windows.hook('Notification', windows.payload('notification-exec', asked), { env });
      const toast = await waitFor(() => windows.toasts().find(({ texts }) => texts[1] === `Run: ${session}`), session);
      assert.equal(toast.texts[0], 'shop · Gemini CLI needs approval');
    }
    await hookGivesToast('before');

    // A second agent is what an upgrade by way of "uninstall" would lose.
    assert.equal((await prompt('toastbell install --agent claude --bell-style audible')).code, 0);
    const config = windows.toHost(`${windows.toastbellHome}\\config.jsonc`);
    const kept = () => [
      ...[config, settings].map((file) => readFileSync(file, 'utf8')),
      snapshot(windows.toHost(`${windows.home}\\.claude`)),
      snapshot(windows.toHost(`${windows.home}\\.gemini\\extensions\\toastbell\\hooks`)),
    ];
    const [keptBefore, oldNotifier] = [kept(), windows.notifierPid()];
    assert.ok(oldNotifier);
    assert.equal(await msiexec('/i', newerMsi), 0);
    assert.deepEqual(kept(), keptBefore);
    assert.match(readdirSync(windows.toHost(`${windows.toastbellHome}\\runtime`)).join(), /^99\.0\.0-\w+$/);
    assert.equal(await userPath(), `${USER_PATH};${programFolder}\\bin`);
    await hookGivesToast('after');
    assert.equal(await msiexec('/i', msi), 1603, 'a downgrade is refused');
    assert.equal((await prompt('toastbell --version')).stdout.trim(), NEWER);

    // Removal keeps a configuration, as "uninstall" does.
    rmSync(config);
    assert.equal(await msiexec('/x', newerMsi), 0);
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
