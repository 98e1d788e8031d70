import type { Origin, Outcome } from '../alert.ts';
import { isWindows } from '../home.ts';
import { packageFile } from '../package.ts';
import { runProgram } from '../programs.ts';
import { ringBell, whyBellIsSilent } from '../terminal/bell.ts';
import { startSound } from '../windows/sound.ts';

const PLAYERS = process.platform === 'darwin' ? ['afplay'] : ['paplay', 'pw-play', 'aplay'];

/** Makes the event's one sound: the terminal's bell or, where nobody would hear that, the chime. */
export async function makeSound(origin: Origin, agentRings: boolean): Promise<Outcome[]> {
  const silence = whyBellIsSilent(origin);
  if (agentRings && !silence) return [{ channel: 'bell', status: 'skipped', detail: 'the agent rings it itself' }];
  // A muted bell may still flash the tab and the taskbar.
  const rang = !agentRings && ringBell(origin);
  if (rang && !silence) return [{ channel: 'bell', status: 'ok', detail: 'rang in the terminal' }];
  const bell: Outcome = { channel: 'bell', status: 'skipped', detail: silence ?? 'there is no terminal to ring' };
  return [bell, await play(packageFile('dist', 'assets', 'chime.wav'))];
}

async function play(file: string): Promise<Outcome> {
  const played: Outcome = { channel: 'sound', status: 'ok', detail: 'played' };
  if (isWindows && startSound(file)) return played;
  for (const player of isWindows ? [] : PLAYERS) {
    if (await runProgram(player, [file], 10_000).then(Object, () => undefined)) return played;
  }
  return { channel: 'sound', status: 'skipped', detail: 'nothing here can play a sound' };
}
