import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundled } from '../../test/rig/bundle.ts';
import { makeWindows, waitFor } from '../../test/rig/index.ts';
import { approval } from '../events.ts';
import { ROUNDS, type Suite, timeOf } from '../measure.ts';
import { cpuPercent, findProcess, residentMb } from '../process.ts';
import { table, timeTable, verdict } from '../report.ts';

/** V8 tidies its heap about 8 s after a process falls idle. */
const SETTLE_MS = 20_000;

export const island: Suite = {
  needs: ['wine'],
  async *run(scope) {
    const windows = await makeWindows(scope, { island: true });
    const home = windows.toastbellHome;
    await timeOf(windows.toastbell(['install']));
    const terminal = await windows.openTerminal();
    await timeOf(terminal.hook('SessionStart', windows.payload('session-start')));
    await timeOf(terminal.hook('AfterAgent', windows.payload('after-agent-short', { session_id: 'finished' })));
    const isShown = async () => (await windows.windowsOfClass('ToastbellIsland'))[0]?.isVisible;
    await waitFor(isShown, 'the island');

    const events = Array.from({ length: ROUNDS + 1 }, () => approval(windows.project));
    const code = bundled(windows, 'bench/windows/time-to-paint.ts', 'bench');
    const samples = await windows.node<number[]>(`${code}\nreturn bench.timesToPaint(${JSON.stringify(events)});`);
    yield timeTable('From connecting to the notifier until the island is painted', [
      { name: 'A request', samples: samples.slice(1), target: 50 },
    ]);

    await terminal.runOnConsole(`${home}\\bin\\node.exe`, ['-e', 'setInterval(() => {}, 1e9)'], { cwd: home });
    await sleep(SETTLE_MS);
    const [bare, own] = ['setInterval', 'island.cjs'].map((argument) => findProcess(windows.toHost(home), argument));
    const cpu = await cpuPercent(own!);
    const extra = residentMb(own!) - residentMb(bare!);
    assert.ok(await isShown());
    yield table(
      `The island at rest on the screen, after ${ROUNDS} requests`,
      ['Measure', 'Value', 'Target', 'Result'],
      [
        ['Resident memory above a bare node.exe', `${extra.toFixed(1)} MB`, ...verdict(extra, 25, ' MB')],
        ['CPU, with its clock', `${cpu.toFixed(2)}%`, ...verdict(cpu, 0.1, '%')],
      ],
    );
  },
};
