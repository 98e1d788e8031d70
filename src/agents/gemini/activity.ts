// Gemini fires no event when a request is answered or a turn begins. Its title tells at once, its transcript later.
import { statSync } from 'node:fs';
import type { ShownState } from '../../sessions/event.ts';
import type { Session } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import { time } from '../payload.ts';
import { endsAtOnce } from '../requests.ts';
import { recordsFromEnd } from '../transcript.ts';

const ICONS: Readonly<Record<string, ShownState>> = { '✋': 'waiting', '✦': 'working', '⏲': 'working', '◇': 'idle' };

export const activity = (session: Session, title: string): ShownState | undefined =>
  fromTitle(title) ?? fromTranscript(session);

/** By the icon, as the words after it may be the model's thought or the folder's name. */
export function fromTitle(title: string): ShownState | undefined {
  return ICONS[/[✋✦⏲◇]/u.exec(title)?.[0] ?? ''];
}

function fromTranscript(session: Session): ShownState | undefined {
  const { transcript = '', state, notice } = session;
  const changedAt = notice && attempt(() => statSync(transcript).mtimeMs);
  if (!notice || !changedAt) return undefined;
  for (const record of changedAt > notice.sentAt ? recordsFromEnd(transcript) : []) {
    if ((time(record.timestamp) ?? Infinity) <= notice.sentAt) break;
    // A tool's result or a prompt; "Request cancelled."
    if (record.type === 'user' || record.type === 'gemini') return 'working';
    if (record.type === 'info' && state === 'waiting') return 'idle';
  }
  if (state === 'done') return 'idle';
  return endsAtOnce(session) ? 'waiting' : undefined;
}
