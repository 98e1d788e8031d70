import { labelsOf, pressUntilTaken, startStandInClaude } from '../../test/rig/answering.ts';
import { makeSandbox, type Sandbox } from '../../test/rig/index.ts';
import { commandIn, startLink } from '../../test/rig/link.ts';
import type { Received } from '../../test/rig/notification-server.ts';
import { inProportion, type Suite, timeOf } from '../measure.ts';
import { flatMemoryTable, type Growth, HEAP_PROBE, heapMb, plantProbe } from './memory.ts';
import { planRounds, play, type Played, roundsTable, type Seat, type Victim } from './round.ts';

const [WARM_UP, MEASURED] = [inProportion(4), inProportion(10)];
/** It takes 120 KB of heap, and just fits through a link. */
const BALLAST = '무게 '.repeat(20_000);
const MOST_GROWTH_MB = 0.8;

/** Three machines: one alone, whose notifier only a waiting hook can bring back, and two with a link. */
export const answers: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    const [alone, near, far] = [makeSandbox(scope), makeSandbox(scope), makeSandbox(scope)];
    const seats = [
      await seatAt('the agent that is alone', alone, alone),
      await seatAt('the near agent', near, near),
      await seatAt('the far agent', far, near),
    ];
    const probed = { ...near, env: { ...near.env, NODE_OPTIONS: `--require "${HEAP_PROBE}"` } };
    let link = startLink(probed, commandIn(far));
    await link.says(/Linked to/);

    const notifierOf = (name: string, sandbox: Sandbox) => ({
      name,
      kill: sandbox.endNotifier,
      heap: () => heapMb(sandbox.toastbellHome, sandbox.notifierPid()!),
    });
    const holder = {
      name: 'the link',
      heap: () => heapMb(near.toastbellHome, link.pid),
      /** The user starts it again. */
      async kill() {
        process.kill(link.pid, 'SIGKILL');
        await link.exited;
        link = startLink(probed, commandIn(far));
      },
    };
    const halves: (Victim & { heap(): Promise<number> })[][] = [
      [holder, notifierOf('the far notifier', far)],
      [notifierOf('the near notifier', near), notifierOf('the notifier that is alone', alone)],
    ];

    const [played, growths]: [Played[], Growth[]] = [[], []];
    // While one half is being killed, the other lives long enough to show a leak.
    for (const [victims, survivors] of [halves, halves.toReversed()]) {
      const heaps = (): Promise<number[]> => Promise.all(survivors!.map(({ heap }) => heap()));
      let before: number[] = [];
      for (const [index, round] of planRounds(WARM_UP + MEASURED, victims!, seats.length).entries()) {
        if (index === WARM_UP) before = await heaps();
        played.push(await play(round, seats));
      }
      for (const [index, afterMb] of (await heaps()).entries())
        growths.push({ name: survivors![index]!.name, beforeMb: before[index]!, afterMb, mostMb: MOST_GROWTH_MB });
    }
    yield roundsTable(played);
    yield flatMemoryTable(growths);
  },
};

async function seatAt(name: string, machine: Sandbox, desktop: Sandbox): Promise<Seat> {
  await timeOf(machine.toastbell(['install', '--agent', 'claude']));
  plantProbe(machine.toastbellHome);
  const { server } = desktop;
  const isAbout = (command: string) => (one: Received) => one.body.includes(command);
  return {
    name,
    claude: await startStandInClaude(machine),
    ballast: BALLAST,
    shows: (command, withButtons) =>
      server
        .showing()
        .filter(isAbout(command))
        .some((one) => server.isHeard(one) && labelsOf(one).includes('Allow') === withButtons),
    hasNothingLeft: (command) => ![...server.showing(), ...machine.server.showing()].some(isAbout(command)),
    pressUntilTaken: (command, label, asked) => pressUntilTaken(desktop, label, asked, isAbout(command)),
  };
}
