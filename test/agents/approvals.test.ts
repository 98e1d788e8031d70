import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { parse } from 'smol-toml';
import { riskOf } from '../../src/agents/gemini/approvals/risk.ts';
import { parseSubject } from '../../src/agents/gemini/approvals/subject.ts';
import { makeSandbox, needs, snapshot } from '../rig/index.ts';

function setUp(t) {
  const sandbox = makeSandbox(t);
  sandbox.env.GEMINI_CLI_TRUST_WORKSPACE = 'true';
  const approvals = (...args) => sandbox.toastbell(['approvals', ...args]);
  const settingsFile = join(sandbox.home, '.gemini', 'settings.json');
  return {
    ...sandbox,
    approvals,
    settingsFile,
    policy: join(sandbox.home, '.gemini', 'policies', '~toastbell.toml'),
    list: async () => JSON.parse((await approvals('list', '--json')).stdout),
    settings: () => JSON.parse(read(settingsFile)),
  };
}
const read = (file) => readFileSync(file, 'utf8');
function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
}

test('a prefix that would allow anything is risky, however it is spelt', () => {
  const risky = String.raw`git, GIT.EXE, /usr/bin/git, git -c, git -C ., git push, bash, sh x.sh, rm, rm -rf build, npx,
    npx -y, npx rimraf, npx node@22, npm, npm.cmd, npm run, npm run --silent, npm exec, npm exec --, npm install, pnpm dlx,
    uv run python, docker, docker run, sudo ls, env, xargs, find ., python, python3.12 -c, python -m, python -m pip,
    node -e, CI=1, "git", pwsh -Command, Cmd /c, Remove-Item, iex, rundll32.exe, Start-Process, run_shell_command,
    C:\Program Files\nodejs\node.exe, "C:\Program Files\Git\bin\git.exe" -c, .\node_modules\.bin\tsx.ps1, mcp_*`;
  for (const prefix of risky.split(/,\s+/)) assert.ok(riskOf(parseSubject(prefix)), prefix);
  const narrow = `npm test, npm run build, git add, git status, npx tsc, python -m pytest, node build.js, cargo test,
    docker ps, make test, uv run pytest, gitk, touch, node --version, read_file, mcp_docs_search`;
  for (const prefix of narrow.split(/,\s+/)) assert.equal(riskOf(parseSubject(prefix)), undefined, prefix);
});

test('a risky rule needs --force, and one with an operator or a wildcard is refused even then', async (t) => {
  const { approvals, policy, list } = setUp(t);
  const refused = await approvals('allow', 'bash', '--json');
  assert.equal(refused.code, 2);
  assert.match(JSON.parse(refused.stdout).error, /bash is a shell/);
  for (const typed of ['a && b', 'a | b', 'a > b', 'a $(b)', 'a\nb', 'git *', ' ']) {
    assert.equal((await approvals('allow', typed, '--force')).code, 2, typed);
  }
  assert.equal((await approvals('mode', 'yolo')).code, 2);
  assert.ok(!existsSync(policy));
  await approvals('allow', 'bash', '--force');
  assert.deepEqual((await list()).rules, [{ decision: 'allow', kind: 'command', name: 'bash' }]);
});

test('a rule replaces its opposite, and the file goes with the last rule', async (t) => {
  const { approvals, list, home } = setUp(t);
  await approvals('allow', 'git add');
  await approvals('ask', 'web_fetch');
  await approvals('ask', 'git add');
  assert.match((await approvals('ask', 'git add')).stdout, /Nothing changed/);
  assert.match((await approvals('allow', 'git add docs')).stdout, /still asks/);
  const { rules, warnings } = await list();
  assert.deepEqual(
    rules.map(({ decision, kind, name }) => `${decision} ${kind} ${name}`),
    ['ask tool web_fetch', 'ask command git add', 'allow command git add docs'],
  );
  assert.deepEqual(warnings, []);
  for (const { name } of rules) assert.equal((await approvals('remove', name)).code, 0);
  assert.equal((await approvals('remove', 'git add')).code, 1);
  await approvals('ask', 'run_shell_command');
  assert.match((await approvals('allow', 'npm test')).stdout, /still asks/);
  for (const name of ['run_shell_command', 'npm test']) await approvals('remove', name);
  assert.ok(!existsSync(join(home, '.gemini')));
});

for (const end of ['\n', '\r\n']) {
  test(`rules and comments added by hand stay, with ${JSON.stringify(end)} line ends`, async (t) => {
    const { approvals, policy, list, toastbell, toastbellHome } = setUp(t);
    await approvals('allow', 'npm test');
    const header = read(policy).split('\n[[')[0];
    const mine = '# Never.\n[[rule]]\ntoolName = "web_fetch" # really\ndecision = "deny"\npriority = 900\n';
    const edited = (read(policy).replace('"npm test"', '"npm test" # quick') + mine).replaceAll('\n', end);
    write(policy, edited);
    await approvals('allow', 'grep "#1" C:\\x');
    await approvals('remove', 'grep "#1" C:\\x');
    assert.equal(read(policy), edited);
    assert.match((await approvals('remove', 'npm test')).stdout, /of your own.*uninstall/);
    assert.equal(read(policy), `${header}# quick\n${mine}`.replaceAll('\n', end));
    assert.deepEqual((await list()).otherRules, [{ toolName: 'web_fetch', decision: 'deny', priority: 900 }]);
    if (process.platform === 'win32') return;
    assert.match((await toastbell(['uninstall'])).stdout, /a copy stays in/);
    const [copy] = readdirSync(join(toastbellHome, 'backups'));
    assert.ok(read(join(toastbellHome, 'backups', copy)).includes('# Never.'));
  });
}

test('a policy file that cannot be edited is left as it is', async (t) => {
  const { approvals, policy } = setUp(t);
  for (const text of ['[[rule]]\ntoolName = \n', 'rule = [{ toolName = "glob" }]\n']) {
    write(policy, text);
    const { code, stderr } = await approvals('allow', 'npm test');
    assert.deepEqual([code, read(policy)], [1, text]);
    assert.match(stderr, /toastbell\.toml/);
  }
});

test("a project's mode that overrides the user's is named", async (t) => {
  const { approvals, project, list } = setUp(t);
  write(join(project, '.gemini', 'settings.json'), { general: { defaultApprovalMode: 'auto_edit' } });
  assert.match((await approvals('mode', 'plan')).stdout, /shop.*"auto_edit", and wins/);
  assert.equal((await list()).mode, 'auto_edit');
});

const formerRules = `[[rule]]
toolName = "run_shell_command"
commandPrefix = "git"
decision = "allow"
priority = 50
modes = [ "default", "autoEdit", "yolo" ]

[[rule]]
toolName = "run_shell_command"
commandPrefix = "git push"
decision = "ask_user"
priority = 960
`;
const denyPush =
  '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "git push"\ndecision = "deny"\npriority = 0\n';
const ranks = (file) => parse(read(file)).rule.map(({ decision, priority }) => `${decision} ${priority}`);

test("0.1.0's rules are listed and removable, and any change mends the rest", async (t) => {
  const { approvals, policy, list } = setUp(t);
  const former = policy.replace('~toastbell', 'toastbell');
  write(former, `${formerRules}\n${denyPush}`);
  const { rules, file, warnings } = await list();
  assert.deepEqual([rules.map(({ name }) => name), file], [['git', 'git push'], former]);
  assert.match(warnings[0], /can outrank a deny rule/);
  await approvals('remove', 'git');
  assert.deepEqual([ranks(policy), existsSync(former)], [['deny 0', 'ask_user 0'], false]);
});

test('a file that policyPaths names keeps its name', async (t) => {
  const { approvals, policy, settingsFile } = setUp(t);
  const former = policy.replace('~toastbell', 'toastbell');
  write(former, formerRules);
  write(settingsFile, { policyPaths: [former] });
  await approvals('ask', 'glob');
  assert.deepEqual([ranks(former), existsSync(policy)], [['ask_user 0', 'ask_user 0', 'allow 0'], false]);
});

test('a rule that cannot stay below a denial is refused, and reported if the denial came later', async (t) => {
  const { approvals, policy, list } = setUp(t);
  const [later, extension] = ['../규칙.toml', '../../extensions/guard/policies/a.toml'].map((file) =>
    join(policy, file),
  );
  await approvals('ask', 'git');
  write(later, denyPush);
  assert.match((await list()).warnings.join(), /ask "git" outranks a deny rule in .*규칙.*priority of 1/);
  write(later, denyPush.replace('= 0', '= 1'));
  assert.deepEqual((await list()).warnings, []);
  write(extension, denyPush);
  assert.match((await approvals('allow', 'git push origin', '--force')).stderr, /outranks a deny rule in .*guard/);
  assert.equal((await approvals('allow', 'git add')).code, 0);
  write(join(policy, '../mine.toml'), denyPush);
  assert.deepEqual((await list()).warnings, []);
});

describe('approvals and the set-up', needs('install'), () => {
  test('install and config keep them, uninstall undoes them, and a new install brings none back', async (t) => {
    const { approvals, toastbell, settingsFile, settings, list, home } = setUp(t);
    write(settingsFile, '{ "general": { "vimMode": true } }\n');
    const before = snapshot(home);
    await approvals('yolo', 'off');
    await toastbell(['install', '--method', 'bell']);
    await approvals('mode', 'auto_edit');
    await approvals('allow', 'npm test');
    assert.equal(settings().general.notificationMethod, 'bell');
    assert.match((await toastbell(['install'])).stdout, /nothing changed/);
    await toastbell(['config', 'set', 'install.method', 'off']);
    assert.deepEqual(settings(), {
      general: { vimMode: true, defaultApprovalMode: 'auto_edit' },
      security: { disableYoloMode: true },
    });
    assert.equal((await list()).rules.length, 1);

    await toastbell(['uninstall']);
    await toastbell(['install']);
    const { mode, yolo, rules } = await list();
    assert.deepEqual([mode, yolo, rules], ['default', true, []]);
    await toastbell(['uninstall', '--purge']);
    assert.deepEqual(snapshot(home), before);
  });

  test("install leaves 0.1.0's rules, and the doctor mends them", async (t) => {
    const { toastbell, policy, list } = setUp(t);
    const former = policy.replace('~toastbell', 'toastbell');
    write(former, formerRules);
    const { rules } = await list();
    await toastbell(['install']);
    assert.deepEqual((await list()).rules, rules);
    const faults = async (...flags) =>
      JSON.parse((await toastbell(['doctor', '--quick', '--json', ...flags])).stdout).checks.filter(
        ({ id, status }) => id === 'gemini.policy' && status === 'fault',
      ).length;
    assert.deepEqual([await faults(), await faults('--fix')], [1, 0]);
    assert.deepEqual([ranks(policy), existsSync(former)], [['ask_user 0', 'allow 0'], false]);
    assert.deepEqual((await list()).rules, rules.toReversed());
  });

  test('a changed mode stays, and a repair puts back the ban on yolo but no looser mode', async (t) => {
    const { approvals, toastbell, settingsFile, settings } = setUp(t);
    await toastbell(['install']);
    await approvals('mode', 'auto_edit');
    await approvals('yolo', 'off');
    write(settingsFile, { ...settings(), general: { defaultApprovalMode: 'plan' } });
    await toastbell(['install']);
    assert.equal(settings().general.defaultApprovalMode, 'plan');

    write(settingsFile, { security: { disableYoloMode: true } });
    const { steps } = JSON.parse((await toastbell(['status', '--json'])).stdout);
    assert.deepEqual([...new Set(steps.map(({ status }) => status))], ['ok']);
    write(settingsFile, { ui: {} });
    await toastbell(['doctor', '--fix']);
    assert.deepEqual(settings(), { ui: {}, security: { disableYoloMode: true } });
  });

  test('the doctor reports tools.allowed, and a policy file that Gemini ignores', async (t) => {
    const { approvals, toastbell, settingsFile, project, policy } = setUp(t);
    const doctor = async (id, ...flags) => {
      const { checks } = JSON.parse((await toastbell(['doctor', '--json', ...flags])).stdout);
      return checks.flatMap((check) => (check.id === id ? `${check.message} ${check.fix}` : []));
    };
    await toastbell(['install']);
    const allowed = ['run_shell_command(npm test)', 'ShellTool(git)', 'read_file', 'run_shell_command(a"; b)'];
    write(settingsFile, { tools: { allowed } });
    write(join(project, '.gemini', 'settings.json'), { allowedTools: ['run_shell_command'] });
    const [user, legacy] = await doctor('gemini.allowed-tools');
    assert.match(user, /No rule can stand for "run_shell_command\(a/);
    assert.match(user, /allow "npm test"; toastbell approvals allow "git" --force; .* allow "read_file"$/);
    assert.match(legacy, /shop.*allowedTools.*allow "run_shell_command" --force$/);

    await approvals('allow', 'npm test');
    write(settingsFile, { policyPaths: ['elsewhere'] });
    assert.match((await doctor('gemini.policy')).join(), /policyPaths in/);
    write(settingsFile, { policyPaths: ['elsewhere', '~/.gemini/policies'] });
    const good = read(policy);
    write(policy, `\uFEFF${good}`);
    assert.match((await doctor('gemini.policy')).join(), /byte order mark/);
    assert.deepEqual([await doctor('gemini.policy', '--fix'), read(policy)], [[], good]);
    write(policy, `${good}oops\n`);
    assert.match((await doctor('gemini.policy')).join(), /ignores.*Correct line \d+/);
  });
});
