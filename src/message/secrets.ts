// Masks secrets in commands and answers.
//
// The text is not trusted, so every pattern must take linear time and little stack. A repeat that can fail is bounded
// or starts only at the head of a word, and `x{20,}` is written `x{20}x*`, as V8 keeps a frame for each turn of the former.
import { ANSI_CONTROL } from './clip.ts';
import { secretsInContext } from './secrets/context.ts';
import { namedSecrets } from './secrets/names.ts';
import { secretsByShape } from './secrets/shapes.ts';
import { MASK } from './secrets/values.ts';
import { DATA, nestedRoles, type Roles } from './shell.ts';

/** Replaces each secret by `•••`. Colour codes go first, as they can stand between a name and its value. */
export const maskSecrets = (text: string): string => mask(text.replace(ANSI_CONTROL, ''));

/** Like `maskSecrets`, but a mask ends before anything that a shell acts on, and nothing else is taken out. */
export const maskCommand = (command: string): string => mask(command, nestedRoles(command));

function mask(text: string, roles?: Roles): string {
  const spans = [secretsByShape, namedSecrets, secretsInContext].flatMap((find) => find(text));
  let masked = '';
  let copied = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(start, copied);
    let stop = roles ? from : end;
    while (stop < end && roles?.[stop] === DATA) stop++;
    if (stop <= from) continue;
    if (start > copied || !masked) masked += text.slice(copied, start) + MASK;
    copied = stop;
  }
  return masked + text.slice(copied);
}
