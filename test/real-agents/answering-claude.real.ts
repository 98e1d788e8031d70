import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { waitFor } from '../rig/index.ts';
import { answeringScenarios, approval, FREE_TEXT, QUESTION, type Session } from './answering.ts';
import { bash, call, mcpServers, scripted } from './claude.real.ts';
import { FINISHED } from './everyday.ts';
import { questions } from './profile.ts';

answeringScenarios(scripted({}, { mcpServers }), {
  transcripts: '.claude/projects',
  script: (tasks, project) => ({
    ...Object.fromEntries(
      Object.entries(tasks).map(([task, calls]) => [task, calls.map(([tool, input]) => call(tool, input))]),
    ),
    ask: [call('AskUserQuestion', { questions })],
    always: [bash('npm run first'), bash('npm run second')],
    tool: [call('mcp__shop__ping', { region: 'north' })],
    ponder: [call('EnterPlanMode')],
    plan: [call('ExitPlanMode'), call('Write', { file_path: join(project, 'cart.txt'), content: 'one\n' })],
  }),
  async play(session) {
    const { stage, surface, turn, modelHears } = session;
    const { choose, type, always, review } = surface;
    await turn('task-ask', QUESTION, (shown) => choose(shown, 'Postgres'));
    await modelHears('"Which database?"="Postgres"');
    if (type) {
      await turn('task-ask again', QUESTION, (shown) => type(shown, FREE_TEXT));
      await modelHears(`"Which database?"="${FREE_TEXT}"`);
    }
    if (always) {
      const rule = 'Bash(npm run *) → .claude/settings.local.json';
      await turn('task-always', approval('Run: npm run first'), (shown) => always(shown, rule));
      const saved = readFileSync(join(stage.sandbox.project, '.claude/settings.local.json'), 'utf8');
      assert.deepEqual(JSON.parse(saved), { permissions: { allow: ['Bash(npm run *)'] } });
    }
    if (!review) return;
    await turn('task-tool', approval('shop › ping'), (shown) => review(shown, '"region": "north"'));
    await modelHears('"text":"ok"');
    await plan(session);
  },
});

/** After a plain yes, the next edit still asks. */
async function plan({ stage, surface, begin, next, transcript, has }: Session): Promise<void> {
  await begin('task-ponder', FINISHED);
  const file = await waitFor(() => /"planFilePath":"([^"]+)/.exec(transcript())?.[1], "the plan's file");
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, '# Add a cart\n\n1. Write the total\n');
  await begin('task-plan', approval('Add a cart'));
  await stage.quietFor(3000);
  await surface.review!('Add a cart', '1. Write the total');
  await next(approval('cart.txt'));
  await surface.deny('cart.txt');
  await next(FINISHED);
  assert.match(transcript(), /approved your plan/);
  assert.ok(!has('cart.txt'));
}
