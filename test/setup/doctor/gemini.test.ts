import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { notifies, printsText } from '../../../src/agents/gemini/checks/commands.ts';
import { matcherFix } from '../../../src/agents/gemini/checks/user-hooks.ts';
import { dataFile, makeSandbox, needs, snapshot, tempFolder } from '../../rig/index.ts';

const read = (file) => readFileSync(file, 'utf8');
const group = (command, more = {}) => ({ ...more, hooks: [{ type: 'command', command }] });
const barred = { security: { allowedExtensions: ['.*'] } };

function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
}

async function installed(t, ...flags) {
  const box = makeSandbox(t);
  const [user, project] = [box.home, box.project].map((folder) => join(folder, '.gemini', 'settings.json'));
  const system = (box.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH = join(box.root, 'system.json'));
  const extension = join(box.home, '.gemini', 'extensions', 'toastbell');
  const trustRules = (rules) => write(join(box.home, '.gemini', 'trustedFolders.json'), rules);
  trustRules({ [box.project]: 'TRUST_FOLDER' });
  box.fakeProgram('gemini');
  assert.equal((await box.toastbell(['install', ...flags])).code, 0);

  const report = async (args, options) =>
    JSON.parse((await box.toastbell(['doctor', '--json', ...args], options)).stdout);
  const problems = async (args, options) =>
    (await report(['--quick', ...args], options)).checks.filter(
      ({ id, status }) => status !== 'ok' && /^(gemini\.|setup|agents|unreadable)/.test(id),
    );
  /** Each expected problem is a pattern for "status[, repairable]: message fix". */
  const expect = (args) => async (patterns, options?) => {
    const lines = (await problems(args, options)).map(
      ({ status, repairable, message, fix }) => `${status}${repairable ? ', repairable' : ''}: ${message} ${fix}`,
    );
    assert.equal(lines.length, patterns.length, lines.join('\n'));
    patterns.forEach((pattern, index) => assert.match(lines[index], pattern));
  };
  return { box, user, project, system, extension, trustRules, report, finds: expect([]), fixLeaves: expect(['--fix']) };
}

describe("the doctor's checks of Gemini CLI", { ...needs('posix'), concurrency: 2 }, () => {
  test('a sound set-up gets one line for each topic', async (t) => {
    const { report } = await installed(t, '--method', 'bell');
    const { checks } = await report(['--quick']);
    for (const topic of ['installed', 'settings', 'hooks-enabled', 'doubled', 'overridden', 'user-hooks']) {
      const statuses = checks.filter(({ id }) => id === `gemini.${topic}`).map(({ status }) => status);
      assert.deepEqual(statuses, ['ok'], topic);
    }
  });

  test('hooks that are switched off are named and left', async (t) => {
    const { user, project, system, finds, fixLeaves } = await installed(t);
    write(user, { hooksConfig: { enabled: false } });
    await fixLeaves([/^fault: .*home.*hooksConfig.enabled is false/]);
    write(project, { hooksConfig: { enabled: true, disabled: ['toastbell-extras'] } });
    await finds([]);
    write(system, { hooksConfig: { enabled: false, disabled: [] } });
    write(project, { hooksConfig: { enabled: true, disabled: ['toastbell'] } });
    await fixLeaves([/^fault: .*system.json: hooksConfig.enabled/, /^fault: .*shop.*hooksConfig.disabled/]);
  });

  test("a project's settings count only where Gemini trusts it", async (t) => {
    const { box, user, project, trustRules, finds } = await installed(t);
    const off = /^fault: .*shop.*hooksConfig.enabled is false/;
    write(project, { hooksConfig: { enabled: false } });
    for (const [rules, expected] of [
      [{ [box.root]: 'TRUST_FOLDER' }, [off]],
      [{ [join(dirname(box.project), 'other')]: 'TRUST_PARENT' }, [off]],
      [{ [box.root]: 'TRUST_FOLDER', [box.project]: 'DO_NOT_TRUST' }, []],
      [{ [box.project.slice(0, -1)]: 'TRUST_FOLDER' }, []],
    ]) {
      trustRules(rules);
      await finds(expected);
    }
    await finds([off], { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } });
    write(user, { security: { folderTrust: { enabled: false } } });
    await finds([off]);
    await finds([], { env: { GEMINI_RESTRICTED_MODE: 'true' } });
  });

  test("the system's defaults hold until the user says otherwise", async (t) => {
    const { user, system, finds } = await installed(t);
    write(join(dirname(system), 'system-defaults.json'), { hooksConfig: { enabled: false } });
    await finds([/^fault: .*system-defaults.json: hooksConfig.enabled is false/]);
    write(user, { hooksConfig: { enabled: true } });
    await finds([]);
  });

  test('the last rule for this folder decides whether the extension is disabled', async (t) => {
    const { box, extension, finds, fixLeaves } = await installed(t);
    const rules = (...overrides) =>
      write(join(extension, '../extension-enablement.json'), { toastbell: { overrides } });
    rules(`!${box.root}/*`);
    await fixLeaves([/^fault: .*disables the toastbell extension.*gemini extensions enable/]);
    rules(`!${box.root}/*`, `${box.project}/*`, `!${box.root}/sho/*`, `!${box.root}/`);
    await finds([]);
  });

  test('a copy of the extension is moved aside, never over an earlier one', async (t) => {
    const { extension, finds, fixLeaves } = await installed(t);
    write(join(extension, '../other/gemini-extension.json'), { name: 'other', version: '1' });
    for (const aside of ['copy', 'copy.again']) {
      cpSync(extension, join(extension, '../copy'), { recursive: true });
      await finds([/^fault, repairable: .*copy is also named toastbell/]);
      await fixLeaves([]);
      assert.deepEqual(snapshot(join(extension, '../../extensions-set-aside', aside)), snapshot(extension));
    }
    assert.deepEqual(readdirSync(dirname(extension)), ['other', 'toastbell']);
  });

  test("our hook is taken out of the user's settings where the extension has it too", async (t) => {
    const { user, project, extension, finds, fixLeaves } = await installed(t);
    const { hooks } = JSON.parse(read(join(extension, 'hooks/hooks.json')));
    write(project, { hooks });
    const [ours] = hooks.AfterAgent[0].hooks;
    const [old, theirs] = [
      { ...ours, command: `true; ${ours.command}` },
      { name: 'toastbell', command: 'make' },
    ];
    write(user, { hooks: { AfterAgent: [{ hooks: [old] }, { hooks: [theirs, old] }] } });
    await finds([/^warning: .*shop.*as well as in the extension/, /^fault, repairable: .*both run/]);
    await fixLeaves([/^warning: .*shop/]);
    assert.deepEqual(JSON.parse(read(user)).hooks, { AfterAgent: [{ hooks: [theirs] }] });
  });

  test('a missing extension, or a BOM in its hooks, is mended', async (t) => {
    const { extension, finds, fixLeaves } = await installed(t);
    const [before, hooks] = [snapshot(extension), join(extension, 'hooks/hooks.json')];
    rmSync(extension, { recursive: true });
    await finds([/^fault, repairable: .*gemini-extension.json/, /^fault, repairable: .*hooks.json/]);
    await fixLeaves([]);
    write(hooks, `\uFEFF${read(hooks)}`);
    await finds([/^fault, repairable: .*hooks.json.*byte order mark/]);
    await fixLeaves([]);
    assert.deepEqual(snapshot(extension), before);
  });

  test('allowedExtensions set after install moves the hooks to settings.json, until uninstall', async (t) => {
    const { box, user, project, extension, report, finds, fixLeaves } = await installed(t);
    write(project, barred);
    await fixLeaves([/^fault: .*shop.*this project gets no hooks/]);
    const text = `// mine\r\n${JSON.stringify(barred)}`;
    write(user, text);
    const warning = /^warning: .*home.*untrusted folders get no hooks/;
    await finds([
      /^fault, repairable: .*hooks.json.*remove the file/,
      /^fault, repairable: .*remove gemini-extension.json/,
      /^fault, repairable: .*settings.json/,
      warning,
    ]);
    await fixLeaves([warning]);
    assert.equal(existsSync(extension), false);
    assert.equal((await report([])).checks.find(({ id }) => id === 'gemini.hook-run')?.status, 'ok');
    await box.toastbell(['uninstall']);
    assert.equal(read(user), text);
  });

  test('settings that stop Gemini get the smallest change, after a backup', async (t) => {
    const { box, user, report } = await installed(t);
    const good = '{\r\n\t"a": ["한, ]" /* b, */ ] // c\r\n}';
    const utf16 = (text) => Buffer.from(text, 'utf16le');
    const cases = [
      [`\uFEFF${good}`, /byte order mark/, good],
      [utf16(`\uFEFF${good}`), /UTF-16/, good],
      [utf16(good).swap16(), /UTF-16/, good],
      ['{\r\n\t"a": ["한, ]", /* b, */ ], // c\r\n}', /trailing comma.*line 2/, good],
      ['', /empty/, '{}\n'],
      ['// later', /empty/, '// later\n{}\n'],
    ];
    for (const [content, cause, mended] of cases) {
      write(user, content);
      assert.match((await report(['--quick', '--fix'])).repaired.join('\n'), cause);
      assert.equal(read(user), mended);
    }
    await box.toastbell(['uninstall']);
    const backups = join(box.toastbellHome, 'backups');
    const kept = readdirSync(backups).map((name) => readFileSync(join(backups, name), 'hex'));
    assert.deepEqual(new Set(kept), new Set(cases.map(([content]) => Buffer.from(content).toString('hex'))));
  });

  test("a repair's backup outlasts the journal's backup of the same bytes", async (t) => {
    const { box, user, fixLeaves } = await installed(t);
    write(user, '\uFEFF{}');
    await box.toastbell(['install', '--method', 'bell']);
    write(user, '\uFEFF{}');
    await box.toastbell(['install', '--method', 'bell']);
    await fixLeaves([]);
    await box.toastbell(['uninstall']);
    assert.equal(read(user), '{}');
    assert.equal(readdirSync(join(box.toastbellHome, 'backups')).length, 1);
  });

  test('shared files, read-only files and other syntax errors are only named', async (t) => {
    const { user, project, system, fixLeaves } = await installed(t);
    write(system, '');
    write(project, '{"a": 1,}');
    write(user, '\uFEFF{\n"a": 1\n"b": 2,}');
    const shared = [/^fault: .*system.json stops.*empty/, /^fault: .*shop.*trailing comma/];
    await fixLeaves([...shared, /^fault: .*home.*a comma is missing at line 3/]);
    write(user, '\uFEFF{}');
    chmodSync(user, 0o444);
    await fixLeaves([...shared, /byte order mark/, /read-only/]);
  });

  test('our values are put back where erased, and named where changed or overridden', async (t) => {
    const { user, project, system, finds, fixLeaves } = await installed(t, '--method', 'bell');
    write(user, { general: { vimMode: true } });
    await finds([/^fault, repairable: .*enableNotifications/]);
    await fixLeaves([]);
    const { general } = JSON.parse(read(user));
    assert.deepEqual(general, { vimMode: true, enableNotifications: true, notificationMethod: 'bell' });
    write(user, { general: { ...general, enableNotifications: false } });
    await fixLeaves([/^warning: .*home.*enableNotifications is false.*--method bell/]);
    write(user, { general });
    write(project, { general: { enableNotifications: false } });
    write(system, { general: { notificationMethod: 'osc9' } });
    await fixLeaves([/^warning: .*shop.*enableNotifications/, /^warning: .*system.json.*"osc9"/]);
  });

  test("the user's own hooks are named and left", async (t) => {
    const { user, project, fixLeaves } = await installed(t);
    write(join(project, '../done.sh'), 'afplay done.wav');
    write(project, { hooks: { AfterAgent: [group('sh $GEMINI_PROJECT_DIR/.gemini/done.sh')] } });
    const Notification = [group('notify-send hi', { matcher: 'none' }), group('echo hi'), group('paplay off.wav')];
    const hooks = { enabled: true, Notification, BeforeTool: [group('notify-send hi', { matcher: 'Bash' }), null] };
    write(user, { hooks, hooksConfig: { disabled: ['paplay off.wav'] } });
    await fixLeaves([
      /^fault: .*shop.*AfterAgent.*twice/,
      /^fault: .*Notification hook in group 1.*twice/,
      /^warning: .*Notification hook in group 2 prints to stdout/,
      /^warning: .*BeforeTool.*"Bash" matches nothing/,
      /^warning: .*hooks.enabled is an old setting/,
    ]);
  });

  test('published settings raise only true alarms', needs('data'), async (t) => {
    const { user, finds } = await installed(t);
    const alarms = {
      'hooks-afteragent-notification.json': [/^fault: .*peon-after-agent/, /^fault: .*peon-notification/],
      'hooks-config-no-final-newline.json': [/^warning: .*"Notify" may also/, /^warning: .*"compact\|resume"/],
    };
    for (const name of readdirSync(dataFile('gemini-settings'))) {
      write(user, readFileSync(dataFile('gemini-settings', name)));
      await finds(alarms[name] ?? []);
    }
  });

  test('a missing Gemini CLI is a warning, and a fault where Antigravity CLI has its place', async (t) => {
    const { box, finds } = await installed(t);
    const options = { env: { PATH: box.bin } };
    box.fakeProgram('agy');
    await finds([/^warning: Antigravity CLI is here too/], options);
    rmSync(join(box.bin, 'gemini'));
    await finds(
      [/^fault: Antigravity.*"toastbell install --agent antigravity"/, /^warning: Gemini CLI is not installed/],
      options,
    );
    rmSync(join(box.bin, 'agy'));
    await finds([/^warning: Gemini CLI is not installed/], options);
  });
});

test('a command notifies by what it or its script runs', (t) => {
  const folder = tempFolder(t);
  write(join(folder, 'notify.sh'), '# no notify-send here\ndate >>log');
  write(join(folder, 'my hook.ps1'), '[Console]::Beep(800, 200)');
  const commands = {
    yes: ["printf '\\a' > /dev/tty", 'pwsh -File "my hook.ps1"', `osascript -e 'display notification "x"'`],
    perhaps: ['sh gone/notify.sh'],
    no: ['sh notify.sh', "printf '\\a'", 'C:\\apps\\display.exe Notification'],
  };
  for (const [verdict, list] of Object.entries(commands)) {
    for (const command of list) assert.equal(notifies(command, folder), verdict, command);
  }
});

test('only plain text that reaches stdout counts as printing', () => {
  const loud = ["printf '\\a'", 'make && echo -n "a > b"', 'Write-Host done; exit 0', 'tput bel'];
  const quiet = ["echo '{}'", 'echo hi >>log', 'echo hi | logger', '{ date; echo hi; } >log', 'logger "a; echo b"'];
  assert.deepEqual([...loud, ...quiet].filter(printsText), loud);
});

test('a matcher is judged as its event uses it', () => {
  const never = ['SessionStart startup|resume', 'PreCompress .*', 'BeforeTool ^(Edit|Write)$', 'AfterTool *_file'];
  const fine = ['SessionEnd exit', 'SessionStart *', 'BeforeTool Bash|shell', 'AfterTool mcp_a_b', 'AfterAgent Bash'];
  assert.deepEqual(
    [...never, ...fine].filter((pair) => matcherFix(...pair.split(' '))),
    never,
  );
});
