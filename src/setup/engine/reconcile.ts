import { sourceAt } from '../../settings-files/edit.ts';
import { nameOf, type Draft } from './draft.ts';
import type { OwnValue } from './records.ts';

export interface WantedValue {
  readonly path: string[];
  readonly value: unknown;
  /**
   * What becomes of a value of the user's.
   * - once: it is replaced the first time, and whatever the user does afterwards stands
   * - never: it stays
   * - always: it is replaced, as the user has asked for that in this run
   */
  readonly override: 'once' | 'never' | 'always';
}

/** Writes a value where it may be written, and returns what the journal should then say of it. */
export function reconcileValue(
  draft: Draft,
  { path, value, override }: WantedValue,
  own: OwnValue | undefined,
  repair: boolean,
): OwnValue | undefined {
  const current = draft.valueAt(path);
  const isRight = draft.holds({ path, value });
  const isStillOurs = own !== undefined && draft.holds(own);
  const isFree = own ? current === undefined && repair : current === undefined || override === 'once';

  if (isStillOurs || isFree || override === 'always') {
    const before = isStillOurs ? own.before : sourceAt(draft.text, path);
    if (!isRight) draft.set(path, value);
    return { path, value, before };
  }
  if (current === undefined) {
    draft.notes.push(`${nameOf(path)} was removed after toastbell set it; "toastbell doctor --fix" puts it back`);
  } else if (!isRight) {
    draft.notes.push(`${nameOf(path)} stays ${JSON.stringify(current)}, as you set it`);
  }
  return own;
}
