// What has been typed and is not saved yet. It outlives its view, and the browser asks before it drops any.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { SettingKey } from '../../config/schema.ts';
import type { SetupReport } from '../../setup/install.ts';
import { messageOf } from '../../system/errors.ts';
import type { Refusal } from '../refusal.ts';
import { ask } from './connection.ts';

export interface Draft {
  readonly typed: string;
  /** The address of the view that holds its field. */
  readonly view: string;
  readonly isSaving?: boolean;
  readonly refusal?: Refusal;
}

interface Edits {
  readonly drafts: ReadonlyMap<SettingKey, Draft>;
  readonly lastSaved: { readonly key: SettingKey; readonly isEmptied: boolean } | undefined;
}

const drafts = new Map<SettingKey, Draft>();
let lastSaved: Edits['lastSaved'];
const changes = new EventTarget();

addEventListener('beforeunload', (event) => drafts.size > 0 && event.preventDefault());

export function useEdits(): Edits {
  const [, refresh] = useState({});
  useLayoutEffect(() => {
    const listener = (): void => refresh({});
    changes.addEventListener('change', listener);
    return () => changes.removeEventListener('change', listener);
  }, []);
  return { drafts, lastSaved };
}

function put(key: SettingKey, draft: Draft | undefined): void {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  changes.dispatchEvent(new Event('change'));
}

export function keepDraft(key: SettingKey, typed: string): void {
  lastSaved = undefined;
  put(key, { typed, view: location.hash });
}

export const discardDraft = (key: SettingKey): void => put(key, undefined);

/** Returns nothing where there is no draft, or where it is refused. It then stays, with the reason. */
export async function saveDraft(key: SettingKey): Promise<SetupReport | undefined> {
  const draft = drafts.get(key);
  if (!draft) return undefined;
  const [sent, typed] = [{ ...draft, isSaving: true }, draft.typed.trim()];
  put(key, sent);
  const result = await ask('set', { key, typed }).catch((error): { refusal: Refusal } => ({
    refusal: { kind: 'other', detail: messageOf(error) },
  }));
  const isRefused = 'refusal' in result;
  // Whatever has been typed since then is still to be saved.
  if (drafts.get(key) === sent) {
    if (!isRefused) lastSaved = { key, isEmptied: !typed };
    put(key, isRefused ? { ...draft, ...result, isSaving: false } : undefined);
  }
  return isRefused ? undefined : result;
}
