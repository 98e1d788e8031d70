// Gemini fires no event when a request is answered or a turn begins. Its title tells at once, its transcript later.
import { statSync } from 'node:fs';
import type { AgentObservation, ObservedState } from '../../sessions/event.ts';
import { openRequests, type Session } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import { time } from '../payload.ts';
import { isQuick } from '../requests.ts';
import { recordsFromEnd } from '../transcript.ts';

const ICONS: Readonly<Record<string, ObservedState>> = { '✋': 'waiting', '✦': 'working', '⏲': 'working', '◇': 'idle' };

export const observe = (session: Session, title: string): AgentObservation => ({
  state: fromTitle(title) ?? fromTranscript(session),
});

/** By the icon, as the words after it may be the model's thought or the folder's name. */
export function fromTitle(title: string): ObservedState | undefined {
  return ICONS[/[✋✦⏲◇]/u.exec(title)?.[0] ?? ''];
}

function fromTranscript(session: Session): ObservedState | undefined {
  const { transcript = '', result, turn } = session;
  const open = openRequests(session);
  const sentAt = open.at(-1)?.sentAt ?? (result && turn.sentAt);
  const changedAt = sentAt && attempt(() => statSync(transcript).mtimeMs);
  if (!sentAt || !changedAt) return undefined;
  for (const record of changedAt > sentAt ? recordsFromEnd(transcript) : []) {
    if ((time(record.timestamp) ?? Infinity) <= sentAt) break;
    // These are a tool's result or a prompt, and "Request cancelled."
    if (record.type === 'user' || record.type === 'gemini') return 'working';
    if (record.type === 'info' && open.length > 0) return 'idle';
  }
  if (open.length === 0) return 'idle';
  return open.every(({ detail }) => isQuick(detail)) ? 'waiting' : undefined;
}
