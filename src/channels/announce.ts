import type { Origin, Outcome } from '../alert.ts';
import { isWindows } from '../home.ts';
import { hasWin32 } from '../windows/win32.ts';
import { showNote } from './desktop.ts';
import { failure, type Note } from './note.ts';
import { makeSound } from './sound.ts';

export interface Manner {
  readonly isSilent: boolean;
  /** What the agent does by itself. */
  readonly leftToAgent: 'bell' | 'notification' | undefined;
}

/** Shows a note with one sound at most. Neither channel waits for the other. */
export async function announce(note: Note, origin: Origin, { isSilent, leftToAgent }: Manner): Promise<Outcome[]> {
  const agentRings = leftToAgent === 'bell';
  // Without the FFI addon there is neither a console to ring nor a way to play a file.
  const toastSounds = isWindows && !hasWin32();
  const shown = showNote(note, toastSounds && !isSilent && !agentRings);
  // Lets the toast go first.
  await new Promise(setImmediate);
  const sounded =
    isSilent || toastSounds
      ? []
      : await makeSound(origin, agentRings).catch((error: unknown) => [failure('sound', error)]);
  return [await shown, ...sounded];
}
