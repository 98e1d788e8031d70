// From a click on a toast or on the island until the window is in front, or the agent has its answer.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { bash } from '../../test/rig/answering.ts';
import { startWindowsClaude, toastWith, uriOf } from '../../test/rig/answering-windows.ts';
import { bundled } from '../../test/rig/bundle.ts';
import { makeWindows, waitFor } from '../../test/rig/index.ts';
import { interleave, type Suite, timeOf } from '../measure.ts';
import { ratioTable, timeTable } from '../report.ts';
import type { Click } from './time-click.ts';

type Goal = 'window' | 'answer';

export const clicks: Suite = {
  needs: ['wine', 'desktop'],
  async *run(scope) {
    const windows = await makeWindows(scope, { island: true });
    // Wine leaves the foreground to a window manager, and its window for tray icons takes it as it opens.
    await windows.onDisplay('(trap "" HUP; openbox >/dev/null 2>&1 &)');
    const claude = await startWindowsClaude(windows);
    await windows.onDisplay('xdotool search --sync --onlyvisible --name Tray sleep 1');
    const elsewhere = await windows.openTerminal();
    const bin = `${windows.toastbellHome}\\bin`;
    const clicker = bundled(windows, 'bench/windows/time-click.ts', 'bench');
    const pointAt = ({ x, y }: { x: number; y: number }) =>
      windows.onDisplay(`xdotool mousemove ${x - 1} ${y} mousemove ${x} ${y}`);
    const island = async () => (await windows.windowsOfClass('ToastbellIsland'))[0]!;
    // The tab is then known to be showing, and no script runs on into the next round.
    await claude.terminal.setTitle('Terminal');
    let count = 0;

    /** Gives the time at which the waiting hook printed, if it did. */
    function waitingHook(): Promise<number | null> {
      const payload = { ...bash(`npm test ${++count}`), ...claude.session, hook_event_name: 'PermissionRequest' };
      return claude.terminal.node(`
        const [args, input] = ${JSON.stringify([[`${bin}\\hook.cjs`, 'claude', 'PermissionRequest.wait'], JSON.stringify(payload)])};
        const env = { ...process.env, TOASTBELL_AGENT_PID: ${claude.pid} };
        const hook = require('child_process').spawn(process.execPath, args, { env });
        hook.stdin.end(input);
        return new Promise((resolve) => hook.stdout.on('data', () => resolve(Date.now())).on('end', () => resolve(null)));`);
    }

    async function onToast(goal: Goal): Promise<Click> {
      const toast = await toastWith(windows, 'Allow');
      return { launcher: `${bin}\\launcher.js`, uri: goal === 'window' ? toast.launch! : uriOf(toast, 'Allow') };
    }

    async function onIsland(goal: Goal): Promise<Click> {
      await toastWith(windows, 'Allow');
      await pointAt(await waitFor(async () => (await island()).isVisible && island(), 'the pill'));
      const name = goal === 'window' ? 'shop, ' : 'Allow';
      await pointAt(
        await waitFor(async () => (await island()).children.find((one) => one.name.startsWith(name)), name),
      );
      await sleep(600);
      return 'mouse';
    }

    const contender = (name: string, aim: (goal: Goal) => Promise<Click>, goal: Goal, target: number) => ({
      name,
      target,
      async measure(): Promise<number> {
        await pointAt({ x: 790, y: 590 });
        await elsewhere.raise();
        claude.setStatus('waiting');
        const printedAt = waitingHook();
        const args = JSON.stringify([await aim(goal), ...(goal === 'window' ? [claude.terminal.window] : [])]);
        const { began, inFrontAt } = await windows.node<Record<'began' | 'inFrontAt', number>>(
          `${clicker}\nreturn bench.click(...${args});`,
        );
        claude.answerInTerminal();
        const endedAt = goal === 'window' ? (await printedAt, inFrontAt) : await printedAt;
        assert.ok(endedAt, 'The hook printed no answer.');
        return endedAt - began;
      },
    });

    const empty = `${windows.env.TEMP}\\empty.js`;
    writeFileSync(windows.toHost(empty), '');
    yield ratioTable(
      "From a toast's click",
      await interleave([
        { name: 'A bare Node start', measure: () => timeOf(windows.run(windows.nodeExe, ['-e', '0'])) },
        {
          name: 'Windows Script Host with an empty script',
          measure: () => timeOf(windows.run('wscript.exe', ['//B', empty])),
        },
        contender('Until the window is in front', onToast, 'window', 1.2),
        contender("Until Claude Code's hook prints the answer", onToast, 'answer', 1.2),
      ]),
    );
    yield timeTable(
      'From a click on the island',
      await interleave([
        contender('Until the window is in front', onIsland, 'window', 50),
        contender("Until Claude Code's hook prints the answer", onIsland, 'answer', 50),
      ]),
    );
  },
};
