import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { notificationWith, press } from '../rig/answering.ts';
import { bash, scripted } from './claude.real.ts';
import { FINISHED } from './everyday.ts';
import { scenario, type Options } from './scenario.ts';

const options: Options = { script: { far: [bash('mkdir allowed')] }, isBehindLink: true, terminals: ['tmux'] };

scenario(scripted(), 'behind a link', options, async ({ sandbox, desk, start, expect, step }) => {
  const agent = await start();
  await agent.prompt('task-far');
  const request = await expect({
    title: 'shop @ devbox · Claude Code needs approval',
    body: 'Run: mkdir allowed',
    dialog: 'Do you want to proceed?',
  });
  const shown = await notificationWith(desk, 'Allow');
  step();
  press(desk, shown, 'Allow');
  request.over();
  await expect(FINISHED);
  assert.ok(existsSync(join(sandbox.project, 'allowed')));
  assert.deepEqual([sandbox.notifications(), sandbox.calls('paplay')], [[], []]);
});
