// Turns what a terminal sends into keys, and tells typing from pasting.
import { oneLine } from '../../message/clip.ts';

/** A key's name or its character. Text that came all at once never counts as keys. */
export type Input = { readonly key: string } | { readonly pasted: string };

const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];
const SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\x1b?./gsu;
const NAMES: Readonly<Record<string, string>> = {
  '\x1b[A': 'up',
  '\x1bOA': 'up',
  '\x1b[B': 'down',
  '\x1bOB': 'down',
  '\x1b[5~': 'pageUp',
  '\x1b[6~': 'pageDown',
  '\x7f': 'backspace',
  '\b': 'backspace',
  '\r': 'enter',
  '\n': 'enter',
  '\x1b': 'escape',
  '\x03': 'interrupt',
};
/** These may come several at once, from a wheel or a slow line. */
const REPEATING = new Set(['up', 'down', 'pageUp', 'pageDown', 'backspace']);

export function readInput(chunk: string, wasPasting: boolean): { inputs: Input[]; isPasting: boolean } {
  const keys = (chunk.match(SEQUENCE) ?? []).map((sequence) => NAMES[sequence] ?? sequence);
  if (keys.join() === 'interrupt') return { inputs: [{ key: 'interrupt' }], isPasting: false };
  const mark = keys.findLast((key) => key === PASTE_START || key === PASTE_END);
  // Not every terminal marks a paste, but nobody types two characters in the same instant.
  const isTyped = !wasPasting && !mark && (keys.length === 1 || keys.every((key) => REPEATING.has(key)));
  const pasted = oneLine(`.${chunk}.`).slice(1, -1);
  return {
    inputs: isTyped ? keys.map((key) => ({ key })) : [{ pasted }],
    isPasting: mark ? mark === PASTE_START : wasPasting,
  };
}
