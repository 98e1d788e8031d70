import type { Detail } from './detail.ts';
import { clip, commandLine, oneLine, visibleCommand } from './clip.ts';
import { countCommands, shortenCommand } from './command.ts';
import { conclusion } from './conclusion.ts';
import { maskCommand, maskSecrets } from './secrets.ts';

/** In bytes. A toast shows about 200 characters, and Korean takes three bytes for each. */
const REQUEST_SIZE = 600;
export const NAME_SIZE = 90;
/** Far more than is shown, with room for the longest secret, so that no cut is near anything shown. */
const MARGIN = 32 * 1024;
/** Reading on would keep the notifier from other agents' hooks. The rest counts as one more command. */
const LONGEST_COUNTED = 512 * 1024;

/** Foreign text, fit to be kept and shown. Masking comes first, as a cut could leave half a secret unrecognised. */
export const tidyText = (text: string, size = REQUEST_SIZE): string => clip(oneLine(maskedEnd(text, 'first')), size);

export function tidyDetail({ action, text }: Detail): Detail {
  if (action === 'run' || action === 'sandbox') return { action, text: tidyCommand(text) };
  const masked = maskedEnd(text, action === 'answer' ? 'last' : 'first');
  // Markdown can split a secret, which the plain text then joins up.
  if (action === 'answer') return { action, text: tidyText(conclusion(masked)) };
  return { action, text: clip(action === 'say' ? oneLine(masked) : commandLine(masked), REQUEST_SIZE) };
}

/** A plain command of one line that fits comes back as it is. Of a giant's end, only the commands are counted. */
function tidyCommand(command: string): string {
  const isGiant = command.length > 4 * MARGIN;
  // The cut falls between words, as half a secret would not be recognised.
  const head = isGiant ? command.slice(0, command.lastIndexOf(' ', 4 * MARGIN) + 1) : command;
  const uncounted = command.length > LONGEST_COUNTED ? 1 : 0;
  const unread = isGiant ? countCommands(command.slice(0, LONGEST_COUNTED)) - countCommands(head) + uncounted : 0;
  return shortenCommand(visibleCommand(maskCommand(head)) + (isGiant ? '…' : ''), REQUEST_SIZE, unread);
}

/** Masks only the end that is shown, as megabytes would keep the notifier from other agents' hooks for seconds. */
function maskedEnd(text: string, end: 'first' | 'last'): string {
  for (let size = 2 * MARGIN; ; size *= 4) {
    const masked = maskSecrets(end === 'first' ? text.slice(0, size) : text.slice(-size));
    // Masks and white space shrink the text, which brings the cut nearer.
    if (size >= text.length || oneLine(masked).length >= MARGIN) return masked;
  }
}
