import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from '../rig/index.ts';
import { offlineSettings } from '../rig/gemini.ts';
import { geminiScript } from '../rig/paths.ts';
import { shellQuote } from '../rig/tmux.ts';
import { everydayScenarios, FINISHED, SEND_ON, sentOnScenario } from './everyday.ts';
import { BUILD, MODEL_URL, type Profile, questions } from './profile.ts';
import { scenario } from './scenario.ts';

export const gemini: Profile = {
  id: 'gemini',
  name: 'Gemini CLI',
  command: `node ${shellQuote(geminiScript)}`,
  env: {
    GOOGLE_GEMINI_BASE_URL: MODEL_URL,
    GEMINI_API_KEY: 'fake',
    GEMINI_FORCE_FILE_STORAGE: 'true',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  },
  files: () => ({ '.gemini/settings.json': offlineSettings }),
  welcome: [],
  ready: 'Type your message',
  model: 'model-gemini.mjs',
  script: (calls) => Object.fromEntries(Object.entries(calls).map(([task, call]) => [task, [[call]]])),
  shell: (command) => ['run_shell_command', { command, description: 'A step.' }, 'Allow execution of'],
  edit: (file_path) => ['write_file', { file_path, content: 'one\n' }, 'Apply this change?'],
  editWords: 'Create: notes.txt (+1)',
  question: ['ask_user', { questions: questions.map((one) => ({ ...one, type: 'choice' })) }, 'Postgres'],
  errorWords: 'mock failure',
};

everydayScenarios(gemini);

sentOnScenario(gemini, () => ({
  '.gemini/settings.json': {
    ...offlineSettings,
    hooks: { AfterAgent: [{ hooks: [{ type: 'command', command: SEND_ON }] }] },
  },
}));

const touch = gemini.shell('touch a.txt');
scenario(gemini, 'look alike', { script: { twice: [[touch, touch]] } }, async ({ start, expect, quietFor }) => {
  const agent = await start();
  await agent.prompt('task-twice');
  const first = await expect({ title: 'approval', isOptional: true });
  const both = await expect({ title: '2', isSilent: true });
  await agent.pressAt(touch[2], 'Enter');
  await quietFor(3000);
  await agent.pressAt(touch[2], 'Enter');
  for (const one of [first, both]) one.over();
  await expect(FINISHED);
});

const nested = gemini.shell(`${gemini.command} -p task-talk && ${BUILD}`);
scenario(gemini, 'nested', { script: { nest: [[nested]] } }, async ({ sandbox, start, expect, endBuild, board }) => {
  const agent = await start();
  await agent.prompt('task-nest');
  const request = await expect({ title: 'needs approval', dialog: nested[2] });
  await agent.pressAt(nested[2], 'Enter');
  request.over();
  await waitFor(() => existsSync(join(sandbox.project, 'started')), 'the inner run to end');
  assert.deepEqual(
    (await board()).map(({ state, task }) => [state, task]),
    [['working', 'task-nest']],
  );
  endBuild();
  await expect(FINISHED);
});
