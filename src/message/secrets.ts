// Masks secrets in commands and answers.
//
// The text is not trusted, so every pattern must take linear time and little stack. A repeat that can fail is bounded
// or starts only at the head of a word, and `x{20,}` is written `x{20}x*`, as V8 keeps a frame for each turn of the former.
import { ANSI_CONTROL } from './clip.ts';
import { maskNamedSecrets } from './secrets/names.ts';
import { maskPasswordArguments } from './secrets/programs.ts';
import { maskKnownShapes } from './secrets/shapes.ts';

/** Replaces each secret by `•••`. Colour codes go first, as they can stand between a name and its value. */
export function maskSecrets(text: string): string {
  return maskNamedSecrets(maskPasswordArguments(maskKnownShapes(text.replace(ANSI_CONTROL, ''))));
}
