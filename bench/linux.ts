import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeSandbox, type Sandbox, waitFor } from '../test/rig/index.ts';
import type { Env } from '../test/rig/run-program.cjs';
import { startTmux } from '../test/rig/tmux.ts';
import { approval } from './events.ts';
import { interleave, type Suite, timeOf } from './measure.ts';
import { cpuPercent } from './process.ts';
import { ratioTable, table, verdict } from './report.ts';

export const linux: Suite = {
  needs: ['linux', 'curl', 'tmux'],
  async *run(scope) {
    const sandbox = makeSandbox(scope);
    await timeOf(sandbox.toastbell(['install']));
    yield await hookWait(sandbox);
    yield await watchingCost(sandbox);
  },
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

  await hook('small');
  const notifier = sandbox.notifierPid();
  const results = await interleave([
    { name: 'A bare Node start', measure: () => baseline('node -e 0') },
    { name: "`bash -c 'exit 0'`", measure: () => baseline('exit 0') },
    { name: 'sh and curl', measure: () => hook('small'), target: 0.7 },
    { name: 'sh and curl, 1 MB', measure: () => hook('1 MB'), target: 0.7 },
    { name: 'Without curl: sh and Node', measure: () => hook('small', { PATH: sandbox.bin }), target: 1.3 },
  ]);
  assert.equal(sandbox.notifierPid(), notifier, 'The notifier was replaced during the run.');
  return ratioTable("Gemini's wait", results);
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
