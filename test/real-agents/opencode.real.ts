import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from '../../src/transport/calls.ts';
import { followAsPage } from '../rig/as-page.ts';
import { repoFile, waitFor } from '../rig/index.ts';
import { approval, FREE_TEXT, QUESTION, WORDS } from './answering.ts';
import { FINISHED } from './everyday.ts';
import { BUILD, MODEL_URL, type Profile, questions } from './profile.ts';
import { scenario, type Stage } from './scenario.ts';
import { surfaces } from './surfaces.ts';

const DIALOG = 'Permission required';
const opencode: Profile = {
  id: 'opencode',
  name: 'OpenCode',
  command: 'opencode',
  // Its first start with any plugin waits for a package from npm.
  env: { npm_config_offline: 'true' },
  files: () => ({
    '.config/opencode/opencode.json': {
      model: 'mock/mock',
      provider: {
        mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${MODEL_URL}/v1` }, models: { mock: {} } },
      },
      permission: { bash: 'ask', edit: 'ask' },
    },
  }),
  welcome: [],
  ready: 'Ask anything',
  shell: (command) => ['bash', { command, description: 'A step' }, DIALOG],
  edit: (filePath) => ['write', { filePath, content: 'one\n' }, DIALOG],
  editWords: 'notes.txt (+1 −0)',
  errorWords: 'mock failure',
};

const script = (project: string) => ({
  ...Object.fromEntries(
    ['allow', 'deny', 'race', 'child', 'close'].map((name) => [name, opencode.shell(`mkdir ${name}`)]),
  ),
  always: opencode.shell('touch first'),
  covered: opencode.shell('touch second'),
  build: opencode.shell(BUILD),
  edit: opencode.edit(join(project, 'notes.txt')),
  ask: ['question', { questions }],
  // The description keeps the model from making the subagent's call again for its parent.
  delegate: ['task', { description: 'call_child', prompt: 'task-child', subagent_type: 'general' }],
});

async function startSession(stage: Stage) {
  const agent = await stage.start();
  let last: { over(): void } | undefined;
  const over = () => void (last?.over(), (last = undefined));
  const next = async (words: Parameters<Stage['expect']>[0]) => void (over(), (last = await stage.expect(words)));
  return {
    agent,
    over,
    next,
    begin: (task: string, words: Parameters<typeof next>[0]) => agent.prompt(`task-${task}`).then(() => next(words)),
    has: (file: string) => existsSync(join(stage.sandbox.project, file)),
  };
}

scenario(opencode, 'in the terminal', { script, terminals: ['pty'] }, async (stage) => {
  const { agent, begin, next, over } = await startSession(stage);
  await begin('build', { ...approval(`Run: ${BUILD}`), dialog: DIALOG });
  await agent.pressAt(DIALOG, 'Enter');
  over();
  await stage.quietFor(3500);
  stage.endBuild();
  await next(FINISHED);

  await begin('edit', approval(opencode.editWords));
  await agent.pressAt(DIALOG, 'Escape');
  over();
  await begin('ask', QUESTION);
  await agent.pressAt('Postgres', 'Enter');
  await next(FINISHED);

  await agent.prompt('task-think');
  over();
  await agent.pressAt('interrupt', 'Escape', 'Escape');
  await begin('fail', { title: 'failed', body: opencode.errorWords });
});

scenario(opencode, 'answering from notification', { script, terminals: ['tmux'] }, async (stage) => {
  const { agent, begin, next, over, has } = await startSession(stage);
  const surface = await surfaces.notification(stage);
  for (const choice of ['allow', 'deny'] as const) {
    await begin(choice, approval(`Run: mkdir ${choice}`));
    await surface[choice](choice);
    await next(FINISHED);
  }
  await begin('ask', QUESTION);
  await surface.choose(QUESTION.body, 'Postgres');
  await next(FINISHED);
  await waitFor(() => agent.screen().includes('Postgres') && !agent.screen().includes('SQLite'), 'the choice');

  await begin('race', approval('Run: mkdir race'));
  await surface.aim('mkdir race');
  await agent.pressAt(DIALOG, 'Escape');
  over();
  await waitFor(async () => !(await surface.isOffered('mkdir race')), 'the buttons to go');

  await begin('delegate', approval('Run: mkdir child'));
  await sleep(1000);
  assert.ok(!(await surface.isOffered('mkdir child')), "A subagent's request has buttons.");
  await agent.pressAt(DIALOG, 'Enter');
  await next(FINISHED);
  assert.deepEqual(['allow', 'deny', 'race', 'child'].map(has), [true, false, false, true]);

  await begin('close', approval('Run: mkdir close'));
  await surface.aim('mkdir close');
  stage.step();
  agent.close();
  over();
});

/** A second plugin, which writes down what OpenCode tells its plugins. */
const witness = (file: string) => `import { appendFileSync } from 'node:fs';
const note = (hook) => async (...args) => appendFileSync(${JSON.stringify(file)}, JSON.stringify({ hook, args }) + '\\n');
const isWanted = ({ type }) => /^(permission|question|session.(status|error|created)|message.part.updated)/.test(type);
export const Witness = async () => ({
  event: async (input) => isWanted(input.event) && note('event')(input),
  'chat.message': note('chat.message'),
  'tool.execute.before': note('tool.execute.before'),
});`;
const files: Profile['files'] = ({ root }) => ({ '.config/opencode/plugins/witness.js': witness(join(root, 'told')) });

scenario(opencode, 'answering in full', { script, files, terminals: ['tmux'] }, async (stage) => {
  const { begin, next, has } = await startSession(stage);
  const { root } = stage.sandbox;
  let review: ReturnType<typeof followAsPage> | undefined;
  const told = () => readFileSync(join(root, 'told'), 'utf8');
  async function turn(task: string, words: Parameters<typeof next>[0], choice: string, typed = {}) {
    await begin(task, words);
    // Any sooner, this process would start the notifier.
    review ??= followAsPage(stage.sandbox);
    const shown = await review();
    await stage.quietFor(1000);
    const { token } = shown.buttons.find((button) => button.choice === choice);
    assert.equal(await call('press', { token, ...typed }), 'sent');
    await next(FINISHED);
    return shown;
  }
  await turn('deny', approval('Run: mkdir deny'), 'deny', { words: WORDS });
  assert.ok(told().includes(`feedback: ${WORDS}`));
  await turn('ask', QUESTION, 'reply', { replies: [[FREE_TEXT]] });
  assert.ok(told().includes(`=\\"${FREE_TEXT}`));
  const { parts } = await turn('edit', approval(opencode.editWords), 'allow');
  assert.match(parts.find(({ kind }) => kind === 'diff').text, /^\+one$/m);
  const { rule } = await turn('always', approval('Run: touch first'), 'always');
  assert.equal(rule, 'bash(touch *) → until OpenCode is restarted');
  await stage.quietFor(3000);
  await begin('covered', FINISHED);
  assert.deepEqual(['deny', 'notes.txt', 'first', 'second'].map(has), [false, true, true, true]);
  await begin('fail', { title: 'failed', body: opencode.errorWords });
  if (process.env.RECORD)
    writeFileSync(repoFile('test/payloads/opencode/session.jsonl'), told().replaceAll(root.slice(1), 'home/dev'));
});

scenario(opencode, 'script', { script, terminals: ['tmux'] }, async ({ start, expect }) => {
  await start({ command: 'opencode run --auto task-allow; echo ended; sleep 60', ready: 'ended' });
  await expect(FINISHED);
});
