import assert from 'node:assert/strict';
import { repoFile, waitFor } from '../rig/index.ts';
import { rigFile } from '../rig/paths.ts';
import { everydayScenarios, FINISHED, SEND_ON, sentOnScenario } from './everyday.ts';
import { MODEL_URL, type Profile, questions } from './profile.ts';
import { scenario, type Stage } from './scenario.ts';

export const codex: Profile = {
  id: 'codex',
  name: 'Codex',
  command: 'codex',
  env: { MOCK_KEY: 'fake' },
  files: ({ project }) => ({
    '.codex/config.toml': `model = "mock"
model_provider = "mock"
approval_policy = "on-request"
sandbox_mode = "read-only"
[model_providers.mock]
name = "mock"
base_url = "${MODEL_URL}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
[projects."${project}"]
trust_level = "trusted"
`,
  }),
  welcome: [['Hooks need review', '2', 'Enter']],
  ready: 'for shortcuts',
  model: 'model-codex.mjs',
  script: (calls) => Object.fromEntries(Object.entries(calls).map(([task, call]) => [task, [[call]]])),
  shell: (cmd) => [
    'exec_command',
    { cmd, sandbox_permissions: 'require_escalated', justification: 'A step.', yield_time_ms: 30_000 },
    'Would you like to run the following command?',
  ],
  edit: (file) => [
    'exec_command',
    { cmd: `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${file}\n+one\n*** End Patch\nEOF` },
    'Would you like to make the following edits?',
  ],
  editWords: 'Create: notes.txt (+1)',
  errorWords: 'mock failure',
};

const { shell } = codex;
const RUN = shell('')[2];
const APPROVAL = { title: 'needs approval', body: 'Run: mkdir -p a' };
const hook = (event: string, command: string) => () => ({
  '.codex/hooks.json': { hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } },
});
const rows = async ({ board }: Stage) => ((found) => found.sessions ?? found)(await board());

everydayScenarios(codex);
sentOnScenario(codex, hook('Stop', SEND_ON));

for (const [mode, command] of [
  ['', 'codex'],
  [' alone', 'codex --no-daemon'],
]) {
  const ask = ['request_user_input', { questions: questions.map((one) => ({ id: 'db', ...one })) }];
  const planning = {
    refused: [[ask]],
    ask: [[ask], ['Here.\n<proposed_plan>\n# Add a cart\n- one\n</proposed_plan>']],
  };
  scenario(codex, `question and plan${mode}`, { script: planning }, async ({ start, expect }) => {
    const agent = await start({ command });
    await agent.prompt('task-refused');
    const done = await expect(FINISHED);
    await agent.prompt('/plan task-ask');
    done.over();
    const question = await expect({ title: 'has a question', body: 'Which database?', dialog: 'Postgres' });
    await agent.pressAt('Postgres', 'Enter');
    question.over();
    const plan = await expect({ title: 'has a question', body: 'Add a cart' });
    await agent.pressAt('Implement this plan?', ...(mode ? ['Enter'] : ['Down', 'Enter']));
    plan.over();
    await expect(FINISHED);
  });

  const review = [
    [
      JSON.stringify({
        findings: [],
        overall_correctness: 'patch is correct',
        overall_explanation: 'No faults.',
        overall_confidence_score: 1,
      }),
    ],
  ];
  scenario(codex, `review${mode}`, { script: { review }, terminals: ['pty'] }, async ({ start, expect }) => {
    const agent = await start({ command });
    await agent.prompt('/review task-review');
    const done = await expect({ title: 'finished', body: 'No faults.' });
    await agent.prompt('/review task-think');
    done.over();
    await agent.pressAt('interrupt', 'Escape');
    await agent.prompt('task-talk');
    await expect(FINISHED);
  });

  const goal = [['Step 1.'], ['Step 2.'], [['goals.update_goal', { status: 'complete' }]]];
  scenario(codex, `goal${mode}`, { script: { goal, stumble: [['Step 1.'], 400] } }, async ({ start, expect }) => {
    const agent = await start({ command });
    await agent.prompt('/goal task-goal');
    const done = await expect(FINISHED);
    await agent.prompt('/goal task-stumble');
    done.over();
    await expect({ title: 'failed', body: 'mock failure' });
  });
}

everydayScenarios({ ...codex, command: 'codex --no-daemon' }, ' alone');

const two = [[shell('mkdir -p a'), shell('mkdir -p a')]];
scenario(codex, 'two alike', { script: { two } }, async ({ start, expect }) => {
  const agent = await start();
  await agent.prompt('task-two');
  const both = await expect({ title: '(2 requests)', isSilent: true });
  const first = await expect({ ...APPROVAL, isOptional: true });
  await agent.pressAt(RUN, 'Enter');
  for (const one of [first, both]) one.over();
  const second = await expect({ ...APPROVAL, isSilent: true });
  await agent.pressAt(RUN, 'Enter');
  second.over();
  await expect(FINISHED);
});

const ALLOW = `sleep 1; echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}'`;
const nested = [[shell(`PATH=${rigFile('agents/bin')}:$PATH codex exec task-inner </dev/null && sleep 3`)]];
const allowing = { script: { nested, inner: [['Inner.']] }, files: hook('PermissionRequest', ALLOW) };
scenario(codex, 'allowed and nested', allowing, async ({ sandbox, start, expect }) => {
  await (await start()).prompt('task-nested');
  await expect(FINISHED);
  assert.match((await sandbox.toastbell(['log'])).stdout, /another agent runs it/);
});

const server = `[mcp_servers.shop]\ncommand = "node"\nargs = ["${repoFile('test/real-agents/codex-form-server.mjs')}"]\n`;
const asking = {
  script: {
    form: [[['mcp__shop.form', {}]]],
    parent: [[['multi_agent_v1.spawn_agent', { message: 'task-child' }]]],
    child: [
      [['exec_command', { cmd: 'sleep 3', yield_time_ms: 30_000 }]],
      ...Array(8).fill([['exec_command', { cmd: 'true' }]]),
      [shell('mkdir -p a')],
    ],
  },
  files: (sandbox) => ({ '.codex/config.toml': codex.files(sandbox)['.codex/config.toml'] + server }),
};
scenario(codex, 'form and subagent', asking, async ({ start, expect, quietFor }) => {
  const agent = await start();
  await agent.prompt('task-form');
  const tool = await expect({ title: 'needs approval', body: 'shop › form' });
  // A dialog that follows another at once shares its sound.
  await quietFor(3000);
  await agent.pressAt('Allow the shop', 'Enter');
  tool.over();
  const form = await expect({ title: 'has a question', body: 'Which region?' });
  await agent.pressAt('Which region?', 'Enter');
  form.over();
  const done = await expect(FINISHED);
  await agent.prompt('task-parent');
  done.over();
  await expect(FINISHED);
  const request = await expect(APPROVAL);
  await agent.pressAt(RUN, 'Enter');
  request.over();
});

scenario(codex, 'two terminals', { script: { second: [[shell('mkdir -p a')]] } }, async (stage) => {
  const { sandbox, terminal, start, expect, quietFor } = stage;
  const first = await start();
  await first.prompt('task-first');
  await expect(FINISHED);
  const second = await start({ welcome: [] });
  await second.prompt('task-second');
  const request = await expect({ ...APPROVAL, dialog: RUN });
  const tasks = async () => (await rows(stage)).map(({ task }) => task).join();
  await waitFor(async () => (await tasks()) === 'Name of second,Name of first', 'both names');
  if (terminal === 'tmux') {
    const { stdout, stderr } = await sandbox.toastbell(['focus', (await rows(stage))[0].id]);
    assert.match(stdout + stderr, /pane selected/);
  }
  // The daemon keeps this request, and tells nobody that the terminal has gone.
  await quietFor(0);
  second.close();
  request.over();
  await waitFor(async () => (await tasks()) === 'Name of first', 'the closed session to leave');
});

scenario(codex, 'exec', { terminals: ['pty'] }, async ({ start, expect }) => {
  await start();
  const run = (task: string) =>
    start({ welcome: [], command: `codex exec ${task}; echo exited; sleep 60`, ready: 'exited' });
  await run('task-talk');
  await expect(FINISHED);
  await run('task-fail');
  await expect({ title: 'failed', body: 'mock failure' });
});
