import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeSandbox, type Sandbox, waitFor } from '../test/rig/index.ts';
import type { Env } from '../test/rig/run-program.cjs';
import { startTmux } from '../test/rig/tmux.ts';
import { doneHooks, newProject } from './agents.ts';
import { commandTimes } from './commands.ts';
import { approval } from './events.ts';
import { interleave, type Sections, sectionsOf, type Suite, timeOf } from './measure.ts';
import { cpuPercent } from './process.ts';
import { ratioTable, table, verdict } from './report.ts';
import { settingsPage } from './settings-page.ts';

function part(agents: string, measure: (sandbox: Sandbox) => Sections): Suite {
  return {
    needs: ['linux', 'curl', 'tmux', 'chromium'],
    async *run(scope) {
      const sandbox = makeSandbox(scope);
      await timeOf(sandbox.toastbell(['install', '--agent', agents]));
      await timeOf(sandbox.hook('Notification', approval(sandbox.project).body));
      await waitFor(() => sandbox.notifications()[0], 'the first notification');
      yield* sectionsOf(measure(sandbox));
    },
  };
}

export const linux: Record<string, Suite> = {
  'linux/hooks': part('all', hookWait),
  'linux/commands': part('gemini', ({ run, toastbell }) =>
    commandTimes({ bareNode: () => run(process.execPath, ['-e', '0']), toastbell }),
  ),
  'linux/page': part('gemini', settingsPage),
  'linux/rest': part('gemini', watchingCost),
};

async function hookWait(sandbox: Sandbox): Promise<string> {
  const baseline = (command: string): Promise<number> =>
    timeOf(sandbox.hook('Notification', approval(sandbox.project).body, { command }));
  async function hook(size: 'small' | '1 MB', env: Env = {}): Promise<number> {
    const { body, mark } = approval(sandbox.project, size);
    const ms = await timeOf(sandbox.hook('Notification', body, { env }));
    await waitFor(() => sandbox.notifications().at(-1)?.body.includes(mark), `the notification of ${mark}`);
    return ms;
  }

  const others = doneHooks(sandbox.home).map(({ name, entry: { command = '', args = ['-c', command] }, input }) => ({
    name: `${name}: sh and curl`,
    target: 0.7,
    async measure(): Promise<number> {
      const project = newProject();
      const ms = await timeOf(sandbox.run('/bin/sh', args, { input: input(project) }));
      await waitFor(() => sandbox.notifications().at(-1)?.title?.includes(project), `the notification of ${project}`);
      return ms;
    },
  }));

  const reader = join(sandbox.root, 'reader.cjs');
  writeFileSync(reader, 'process.stdin.resume();');

  await hook('small');
  const notifier = sandbox.notifierPid();
  const results = await interleave([
    { name: 'A bare Node start', measure: () => baseline('node -e 0') },
    { name: "`bash -c 'exit 0'`", measure: () => baseline('exit 0') },
    { name: 'Gemini CLI: sh and curl', measure: () => hook('small'), target: 0.7 },
    { name: 'Gemini CLI: sh and curl, 1 MB', measure: () => hook('1 MB'), target: 0.7 },
    {
      name: 'sh, and a script that only reads stdin',
      measure: () => baseline(`/bin/sh -c 'exec node ${reader}'; exit 0`),
    },
    { name: 'Without curl: sh and Node', measure: () => hook('small', { PATH: sandbox.bin }), target: 1.3 },
    ...others,
  ]);
  assert.equal(sandbox.notifierPid(), notifier, 'The notifier was replaced during the run.');
  return ratioTable("The agent's wait", results);
}

async function watchingCost(sandbox: Sandbox): Promise<string> {
  const tmux = await startTmux(sandbox.scope, sandbox.env);
  for (let index = 0; index < 10; index++) {
    const event = JSON.stringify(sandbox.payload('notification-exec', { session_id: `waiting-${index}` }));
    const hook = `sh ${sandbox.toastbellHome}/bin/hook.sh gemini Notification $$`;
    tmux.open(`echo '${event}' | ${hook}; printf '\\033]0;✋  Action Required\\007'; cat`);
  }
  await sleep(5000);
  const used = await cpuPercent(sandbox.notifierPid()!);
  assert.ok((await sandbox.toastbell(['sessions'])).stdout.match(/ waiting /g)!.length >= 10);
  const row = ['CPU with ten waiting sessions in tmux', `${used.toFixed(2)}%`, ...verdict(used, 1, '%')];
  return table('The notifier at rest', ['Measure', 'Value', 'Target', 'Result'], [row]);
}
