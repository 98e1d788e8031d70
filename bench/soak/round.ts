// One round of a soak with kills: every agent asks, something is killed, and the user answers.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { bash, type StandInClaude } from '../../test/rig/answering.ts';
import { waitFor } from '../../test/rig/index.ts';
import { howToRepeat, seed } from '../../test/rig/seed.ts';
import { table } from '../report.ts';

export type Asked = ReturnType<StandInClaude['ask']>;

/** An agent, and where the user sees its requests. */
export interface Seat {
  readonly name: string;
  readonly claude: Pick<StandInClaude, 'ask' | 'answerInTerminal'> & Partial<Pick<StandInClaude, 'endTool'>>;
  /** It makes each request large, so that one which is kept shows in the heap. */
  readonly ballast: string;
  /** Only what a living process shows counts. */
  shows(command: string, withButtons: boolean): unknown;
  hasNothingLeft(command: string): unknown;
  pressUntilTaken(command: string, label: string, asked: Asked): Promise<unknown>;
}

export interface Victim {
  readonly name: string;
  kill(): Promise<unknown>;
  /** Where it must come back with no hook to help it, waits for that. */
  recover?(): Promise<unknown>;
}

const MOMENTS = ['before the request', 'as it is asked', 'once it is shown', 'as it is answered'] as const;
const DECISIONS = { Allow: 'allow', Deny: 'deny', terminal: undefined } as const;
/** Time for a death to be noticed, so that what was shown before it is not taken for a recovery. */
const NOTICE_MS = 300;

export interface Round {
  readonly victim: Victim;
  readonly moment: (typeof MOMENTS)[number];
  readonly delayMs: number;
  readonly answers: readonly (keyof typeof DECISIONS)[];
}

let [draws, asks] = [0, 0];
const draw = <T>(arbitrary: fc.Arbitrary<T>): T =>
  fc.sample(arbitrary, { seed: seed + ++draws, numRuns: 1, unbiased: true })[0]!;

/** The victims take turns, and each meets every moment before one comes again. */
export function planRounds(count: number, victims: readonly Victim[], seats: number): Round[] {
  const orders = victims.map(() => draw(fc.shuffledSubarray([...MOMENTS], { minLength: MOMENTS.length })));
  return Array.from({ length: count }, (_, index) => ({
    victim: victims[index % victims.length]!,
    moment: orders[index % victims.length]![Math.floor(index / victims.length) % MOMENTS.length]!,
    delayMs: draw(fc.nat(800)),
    answers: Array.from({ length: seats }, () => draw(fc.constantFrom('Allow', 'Deny', 'terminal'))),
  }));
}

export interface Played extends Round {
  /** For each seat. A hook that has not yet heard of its dialog gives up rather than hold its agent. */
  readonly endings: readonly ('button' | 'terminal' | 'gave up')[];
}

/** Fails where a wait is lost or outlives its answer, or an agent gets anything but what was pressed. */
export async function play(round: Round, seats: readonly Seat[]): Promise<Played> {
  const { victim, moment, delayMs, answers } = round;
  const about = ({ name }: Seat): string => `${name}, with ${victim.name} killed ${moment}. ${howToRepeat}`;
  const kill = async (afterMs = 0): Promise<void> => (await sleep(afterMs), await victim.kill(), sleep(NOTICE_MS));

  if (moment === 'before the request') await kill().then(victim.recover);
  const waits = seats.map((seat) => {
    const command = `make case-${++asks}-x`;
    const payload = bash(command, { description: seat.ballast });
    return { seat, command, payload, asked: seat.claude.ask(payload), hadButtons: false };
  });
  async function see(wait: (typeof waits)[number]): Promise<void> {
    const { seat, command, asked } = wait;
    const decision = async () => (asked.isWaiting() ? undefined : asked.decision());
    const isSeen = async () => (await decision()) ?? seat.shows(command, asked.isWaiting());
    await waitFor(isSeen, `a wait that is lost: ${about(seat)}`);
    assert.equal(await decision(), undefined, `Answered though nothing was pressed: ${about(seat)}`);
    assert.ok(asked.isWaiting() || !wait.hadButtons, `A wait has lost its buttons: ${about(seat)}`);
    wait.hadButtons = asked.isWaiting();
  }
  async function answer(wait: (typeof waits)[number], index: number): Promise<Played['endings'][number]> {
    const { seat, command, payload, asked, hadButtons } = wait;
    const given = hadButtons ? answers[index]! : 'terminal';
    if (given === 'terminal') seat.claude.answerInTerminal();
    else await seat.pressUntilTaken(command, given, asked);
    const decision = await asked.decision();
    assert.equal(decision?.behavior, DECISIONS[given], `Not what was pressed (${given}): ${about(seat)}`);
    await waitFor(() => seat.hasNothingLeft(command), `a wait that is over to go: ${about(seat)}`);
    seat.claude.endTool?.(payload);
    return !hadButtons ? 'gave up' : given === 'terminal' ? given : 'button';
  }

  if (moment === 'as it is asked') await kill(delayMs);
  await Promise.all(waits.map(see));
  if (moment === 'once it is shown') await kill(delayMs).then(() => Promise.all(waits.map(see)));
  const [endings] = await Promise.all([
    Promise.all(waits.map(answer)),
    moment === 'as it is answered' && kill(delayMs),
  ]);
  return { ...round, endings };
}

export function roundsTable(played: readonly Played[]): string {
  const rows = [...new Set(played.map(({ victim }) => victim))].map((victim) => {
    const own = played.filter((round) => round.victim === victim);
    const count = (ending: string): number =>
      own.flatMap(({ endings }) => endings.filter((one) => one === ending)).length;
    return [victim.name, ...[own.length, ...['button', 'terminal', 'gave up'].map(count)].map(String)];
  });
  const isPressed = played.some(({ endings }) => endings.includes('button'));
  assert.ok(isPressed || played.length < 2 * MOMENTS.length, `No button was ever pressed. ${howToRepeat}`);
  const head = ['Killed', 'Kills', 'Answered by a button', 'In the terminal', 'Shown without buttons'];
  return `${table('Waits through kills: none lost, and each agent got only what was pressed', head, rows)}\n\n${howToRepeat}`;
}
