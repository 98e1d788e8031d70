import type { Request } from '../alert.ts';
import { clip, commandLine, oneLine } from './clip.ts';
import { conclusion } from './conclusion.ts';
import { maskSecrets } from './secrets.ts';

/** In bytes. A toast shows about 200 characters, and Korean takes three bytes for each. */
const REQUEST_SIZE = 600;
export const NAME_SIZE = 90;

/** Foreign text, fit to be kept and shown. Masking comes first, as a cut could leave half a secret unrecognised. */
export const tidyText = (text: string, size = REQUEST_SIZE): string => clip(oneLine(maskSecrets(text)), size);

export function tidyRequest({ action, text }: Request): Request {
  const masked = maskSecrets(text);
  // Markdown can split a secret, which the plain text then joins up.
  if (action === 'answer') return { action, text: tidyText(conclusion(masked)) };
  return { action, text: clip(action === 'say' ? oneLine(masked) : commandLine(masked), REQUEST_SIZE) };
}
