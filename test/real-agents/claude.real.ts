import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { repoFile, waitFor } from '../rig/index.ts';
import { everydayScenarios, FINISHED } from './everyday.ts';
import { BUILD, MODEL_URL, type Profile, questions } from './profile.ts';
import { scenario } from './scenario.ts';

const claude: Profile = {
  id: 'claude',
  name: 'Claude Code',
  command: 'claude',
  env: { ANTHROPIC_BASE_URL: MODEL_URL, ANTHROPIC_AUTH_TOKEN: 'fake', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  files: ({ project }) => ({
    '.claude.json': { hasCompletedOnboarding: true, projects: { [project]: { hasTrustDialogAccepted: true } } },
    '.claude/settings.json': { permissions: { defaultMode: 'default' } },
  }),
  welcome: [['Make auto mode your default', 'Escape']],
  ready: 'for shortcuts',
  shell: (command) => ['Bash', { command }, 'Do you want to proceed?'],
  edit: (file_path) => ['Write', { file_path, content: 'one\n' }, 'Do you want to create'],
  editWords: 'Write: notes.txt (+1)',
  question: ['AskUserQuestion', { questions }, 'Postgres'],
  errorWords: 'API Error: 400 mock failure',
};

everydayScenarios(claude);

const dialog = 'Do you want to proceed?';
const APPROVAL = 'needs approval';

export const call = (tool: string, input = {}) => ({ calls: [[tool, input]] });
const together = (...replies) => ({ calls: replies.flatMap(({ calls }) => calls) });
export const bash = (command: string, more = {}) => call('Bash', { command, ...more });
const delegate = (task: string, more = {}) =>
  call('Agent', { description: 'Look around', prompt: `task-${task}`, subagent_type: 'general-purpose', ...more });
const hook = (command: string) => [{ hooks: [{ type: 'command', command }] }];

/** With the model that plays several replies, and with more in Claude's two files. */
export const scripted = (settings = {}, state = {}): Profile => ({
  ...claude,
  model: 'model-claude.ts',
  files(sandbox) {
    const files = claude.files(sandbox) as Record<string, object>;
    return {
      '.claude.json': { ...files['.claude.json'], ...state },
      '.claude/settings.json': { ...files['.claude/settings.json'], ...settings },
    };
  },
});
const allowing = (...allow: string[]) => ({ permissions: { defaultMode: 'default', allow } });

export const mcpServers = { shop: { command: 'node', args: [repoFile('test/real-agents/mcp-server.ts')] } };
const ping = call('mcp__shop__ping');
const alike = { same: [together(ping, ping), call('mcp__shop__deploy')] };

scenario(scripted({}, { mcpServers }), 'alike and form', { script: alike }, async ({ start, expect }) => {
  const agent = await start();
  await agent.prompt('task-same');
  for (const tool of ['ping', 'ping', 'deploy']) {
    const request = await expect({ title: APPROVAL, body: `shop › ${tool}` });
    await agent.pressAt(dialog, 'Enter');
    request.over();
  }
  const form = await expect({ title: 'has a question', body: 'shop: Which region?', dialog: 'Which region?' });
  await agent.pressAt('Which region?', 'Escape');
  form.over();
  await expect(FINISHED);
});

const overlapping = {
  both: [together(delegate('early'), delegate('late'))],
  early: [{ ...bash('mkdir early'), afterMs: 1000 }],
  late: [{ ...bash('mkdir late'), afterMs: 6500 }],
};

scenario(scripted(), 'overlapping', { script: overlapping }, async ({ start, expect, quietFor }) => {
  const agent = await start();
  await agent.prompt('task-both');
  await expect({ title: APPROVAL, body: 'mkdir early' });
  await expect({ title: '2 ', body: 'mkdir late' });
  // A No fires no event.
  await agent.pressAt('mkdir early', 'Escape');
  const last = await expect({ title: APPROVAL, body: 'mkdir late', isSilent: true });
  await quietFor(2000);
  await agent.pressAt('mkdir late', 'Enter');
  last.over();
  await expect(FINISHED);
});

const slowOfTwo = {
  ...overlapping,
  early: [{ ...bash('mkdir early; until [ -e late ]; do sleep 0.2; done'), afterMs: 1000 }],
};

scenario(scripted(), 'slow of two', { script: slowOfTwo }, async ({ start, expect }) => {
  const agent = await start();
  await agent.prompt('task-both');
  await expect({ title: APPROVAL, body: 'mkdir early' });
  await expect({ title: '2 ', body: 'mkdir late' });
  await agent.pressAt('mkdir early', 'Enter');
  const last = await expect({ title: APPROVAL, body: 'mkdir late', isSilent: true });
  await agent.pressAt('mkdir late', 'Enter');
  last.over();
  await expect(FINISHED);
});

const commands = {
  nest: [bash('sh nest.sh'), { text: 'The parent is done.' }],
  child: [{ text: 'The child is done.' }],
  serve: [bash(BUILD, { run_in_background: true }), { text: 'It is served.' }],
};

scenario(scripted(allowing('Bash(sh *)')), 'nested and server', { script: commands }, async (stage) => {
  const { start, expect, sandbox } = stage;
  // The second run has lost its ancestors.
  const runs = 'claude -p task-child >attached\n(setsid claude -p task-child >detached &)\n';
  writeFileSync(
    join(sandbox.project, 'nest.sh'),
    `exec </dev/null\n${runs}until [ -s detached ]; do sleep 0.1; done\n`,
  );
  const agent = await start();
  await agent.prompt('task-nest');
  const parent = await expect({ title: 'finished', body: 'The parent is done.' });
  for (const file of ['attached', 'detached'])
    assert.match(readFileSync(join(sandbox.project, file), 'utf8'), /The child is done/);
  await agent.prompt('task-serve');
  parent.over();
  await agent.waitForScreen('It is served.');
  const endedAt = Date.now();
  await expect({ title: 'finished', body: 'still run' });
  assert.ok(Date.now() - endedAt < 15_000);
});

scenario(scripted(), 'print', {}, async ({ start, expect }) => {
  await start({ command: "sh -c 'claude -p hello; sleep 60'", welcome: [], ready: 'All done.' });
  await expect(FINISHED);
});

const ALLOW = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
const hooks = {
  PermissionRequest: hook(`echo '${JSON.stringify(ALLOW)}'`),
  Stop: hook('[ -e sent-on ] && exit 0; sleep 2; touch sent-on; echo task-more >&2; exit 2'),
};
const sentOn = { first: [bash('mkdir allowed; sleep 1'), { text: 'Half done.' }], more: [{ afterMs: 2000 }] };

scenario(scripted({ hooks }), 'other hooks', { script: sentOn }, async ({ start, expect, sandbox }) => {
  await (await start()).prompt('task-first');
  await expect(FINISHED);
  assert.ok(existsSync(join(sandbox.project, 'allowed')));
});

const allowsAuto = { PermissionRequest: hook(`grep -q 'mkdir auto' && echo '${JSON.stringify(ALLOW)}'; exit 0`) };
const allowedFirst = {
  both: [together(delegate('allowed'), delegate('asking'))],
  allowed: [{ ...bash(`mkdir auto; ${BUILD}`), afterMs: 1000 }],
  asking: [{ ...bash('mkdir real'), afterMs: 3000 }],
};

scenario(scripted({ hooks: allowsAuto }), 'allowed before a real one', { script: allowedFirst }, async (stage) => {
  const { start, expect, quietFor, endBuild, sandbox } = stage;
  const agent = await start();
  await agent.prompt('task-both');
  const request = await expect({ title: APPROVAL, body: 'mkdir real', dialog });
  await agent.pressAt(dialog, 'Enter');
  request.over();
  await quietFor(3000);
  endBuild();
  await expect(FINISHED);
  assert.doesNotMatch(JSON.stringify(sandbox.notifications()), /mkdir auto/);
});

const team = {
  team: [delegate('mate', { name: 'ann' }), { text: 'Ann is on it.' }, { text: 'The team is done.' }],
  mate: [{ ...bash('mkdir mate'), afterMs: 2000 }, { afterMs: 2000 }],
  again: [{ text: 'Done again.' }],
};

for (const teammateMode of ['in-process', 'tmux']) {
  const profile = scripted({ teammateMode, env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' } });
  const isInPanes = teammateMode === 'tmux';
  const options = { script: team, terminals: isInPanes ? ['tmux' as const] : undefined };
  scenario(profile, isInPanes ? 'team in panes' : 'team in process', options, async ({ start, expect }) => {
    const agent = await start();
    await agent.prompt('task-team');
    const body = isInPanes ? 'ann needs permission for Bash' : 'mkdir mate';
    const request = await expect({ title: APPROVAL, body, dialog });
    await agent.pressAt(dialog, 'Enter');
    request.over();
    const result = await expect({ title: 'finished', body: 'The team is done.' });
    await agent.prompt('task-again');
    result.over();
    await expect({ title: 'finished', body: 'Done again.' });
  });
}

const planning = { plan: [call('ExitPlanMode')] };

scenario(scripted(), 'plan in iterm', { script: planning }, async ({ start, expect, quietFor, sandbox }) => {
  const command = 'env TERM_PROGRAM=iTerm.app claude --permission-mode plan';
  const agent = await start({ command, ready: 'plan mode on' });
  await agent.prompt('hello');
  const greeting = await expect(FINISHED);
  // Only the transcript has the name that Claude has chosen for the plan's file.
  const projects = join(sandbox.home, '.claude/projects');
  const transcript = readdirSync(projects, { recursive: true, encoding: 'utf8' }).find((one) => one.endsWith('.jsonl'));
  const planFile = () => /"planFilePath":"([^"]+)/.exec(readFileSync(join(projects, transcript!), 'utf8'))?.[1];
  const file = await waitFor(planFile, "the plan's file");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, '# Add a cart\n\n1. Go\n');
  await agent.prompt('task-plan');
  greeting.over();
  const plan = await expect({ title: APPROVAL, body: 'Add a cart' });
  // Its own notification would come after 6 s.
  await quietFor(7000);
  await agent.pressAt('Add a cart', 'Escape');
  plan.over();
});

const schedule = {
  loop: [call('CronCreate', { cron: '* * * * *', prompt: 'task-tick', recurring: true })],
  tick: [{ text: 'Nothing new.' }],
};

scenario(scripted(), 'schedule', { script: schedule }, async ({ start, expect }) => {
  const agent = await start();
  await agent.prompt('task-loop');
  await expect(FINISHED);
  // A schedule's finest step is a minute. Its turn is silent, and leaves the notification up.
  for (let count = 0; count < 120 && !agent.screen().includes('Nothing new.'); count++) await sleep(800);
  await agent.waitForScreen('Nothing new.');
});
