import { setTimeout as sleep } from 'node:timers/promises';
import { buttonsOf, showingToasts, startWindowsClaude, uriOf } from '../../test/rig/answering-windows.ts';
import { bundled } from '../../test/rig/bundle.ts';
import { makeWindows, waitFor } from '../../test/rig/index.ts';
import { approval } from '../events.ts';
import { inProportion, type Suite, timeOf } from '../measure.ts';
import { findProcess, residentMb } from '../process.ts';
import { flatMemoryTable, heapMb, plantProbe } from './memory.ts';
import { planRounds, play, type Played, roundsTable, type Seat, type Victim } from './round.ts';

const [KILLS, WARM_UP, MEASURED] = [inProportion(8), inProportion(20), inProportion(40)];

/** Claude Code on Windows, answered with the mouse on the island or by a toast's button, in turn. */
export const island: Suite = {
  needs: ['wine', 'desktop'],
  async *run(scope) {
    const windows = await makeWindows(scope, { island: true });
    const home = windows.toHost(windows.toastbellHome);
    const pointAt = ({ x, y }: { x: number; y: number }) =>
      windows.onDisplay(`xdotool mousemove ${x - 1} ${y} mousemove ${x} ${y}`);
    const pointAway = () => pointAt({ x: 790, y: 590 });
    // Wine leaves the foreground to a window manager.
    await windows.onDisplay('(trap "" HUP; openbox >/dev/null 2>&1 &)');
    await pointAway();
    await timeOf(windows.toastbell(['install', '--agent', 'claude', '--agent', 'gemini']));
    plantProbe(home);
    const claude = await startWindowsClaude(windows);
    const elsewhere = await windows.openTerminal();

    /** Either kill ends the island, so only a later one counts. */
    let ended: number | undefined;
    const current = async () => (await windows.windowsOfClass('ToastbellIsland')).find(({ pid }) => pid !== ended);
    const recover = () => waitFor(current, 'an island that does not come back');
    const isOnIsland = (command: string) => current().then((one) => one?.isVisible && one.name.includes(command));
    const toastOf = (command: string) => showingToasts(windows).find(({ texts }) => texts.join().includes(command));

    async function clickIsland(command: string, label: string): Promise<void> {
      const shown = await current();
      const button = shown?.children.find(({ name }) => name.startsWith(label) && name.includes(command));
      if (shown?.isVisible) await pointAt(button ?? shown);
      if (button) await sleep(600).then(() => windows.onDisplay('xdotool click 1'));
    }
    async function clickToast(command: string, label: string): Promise<void> {
      const toast = toastOf(command);
      if (toast && buttonsOf(toast).includes(label)) await sleep(600).then(() => windows.click(uriOf(toast, label)));
    }
    let presses = 0;
    const seat: Seat = {
      name: 'the agent on Windows',
      claude,
      ballast: '',
      async shows(command, withButtons) {
        const toast = toastOf(command);
        return toast && buttonsOf(toast).includes('Allow') === withButtons && isOnIsland(command);
      },
      hasNothingLeft: async (command) => !toastOf(command) && !(await isOnIsland(command)),
      async pressUntilTaken(command, label, asked) {
        const click = presses++ % 2 ? clickToast : clickIsland;
        await waitFor(async () => (await click(command, label), !asked.isWaiting()), `${click.name} on "${label}"`);
        await pointAway();
      },
    };
    const victim = (name: string, pidOf: (islandPid: number) => number): Victim => ({
      name,
      recover,
      async kill() {
        const { pid } = await recover();
        await windows.kill(pidOf((ended = pid)));
      },
    });
    const victims = [victim('the notifier', () => windows.notifierPid()!), victim('the island', (pid) => pid)];

    const played: Played[] = [];
    await recover();
    for (const round of planRounds(KILLS, victims, 1)) {
      await elsewhere.raise();
      played.push(await play(round, [seat]));
    }
    yield roundsTable(played);

    // A result keeps the island on the screen, while many requests come and go.
    await timeOf(claude.terminal.hook('AfterAgent', windows.payload('after-agent-short', { session_id: 'finished' })));
    await waitFor(async () => (await current())?.isVisible, 'the island');
    const code = bundled(windows, 'bench/windows/time-to-paint.ts', 'bench');
    async function memoryAfter(count: number): Promise<[number, number]> {
      const events = Array.from({ length: count }, () => approval(windows.project));
      await windows.node(`${code}\nreturn bench.timesToPaint(${JSON.stringify(events)});`);
      return [await heapMb(home, windows.notifierPid()!), residentMb(findProcess(home, 'island.cjs'))];
    }
    const [before, after] = [await memoryAfter(WARM_UP), await memoryAfter(MEASURED)];
    yield flatMemoryTable([
      { name: 'the notifier', beforeMb: before[0], afterMb: after[0], mostMb: 0.8 },
      // Its bitmaps lie outside any heap.
      { name: 'the island, resident', beforeMb: before[1], afterMb: after[1], mostMb: 5 },
    ]);
  },
};
