// Gemini fires no event when a request is answered or a turn begins. Its title tells. Where that cannot be read, its
// transcript and its child processes do.
import { existsSync } from 'node:fs';
import { platform } from '../../platform/platform.ts';
import type { AgentObservation, ObservedState } from '../../sessions/event.ts';
import { openRequests, type Request, type Session } from '../../sessions/session.ts';
import { isQuick, requestKey } from '../requests.ts';
import { childrenSince, isEndUndecided } from '../shared/children.ts';
import { lastPrompt, stateSince } from './transcript.ts';

const ICONS: Readonly<Record<string, ObservedState>> = { '✋': 'waiting', '✦': 'working', '⏲': 'working', '◇': 'idle' };
/** The prompt is in the transcript by then. */
const PROMPT_DELAY_MS = 5000;
/** Gemini's wrapper around a command. `ps` on macOS writes a line break as \012. */
const WRAPPED = /_bgpids_file"' EXIT\n(.*)\n\)\n__code=/s;

export function observe(session: Session, title: string): AgentObservation {
  const { transcript = '', observed } = session;
  const state = fromTitle(title) ?? (existsSync(transcript) ? withoutTitle(session, transcript) : undefined);
  const isNewState = state !== observed.state || Date.now() - observed.since < PROMPT_DELAY_MS;
  return { state, task: isNewState && state !== 'idle' ? lastPrompt(transcript) : undefined };
}

/** By the icon, as the words after it may be the model's thought or the folder's name. */
export function fromTitle(title: string): ObservedState | undefined {
  return ICONS[/[✋✦⏲◇]/u.exec(title)?.[0] ?? ''];
}

function withoutTitle(session: Session, transcript: string): ObservedState | undefined {
  const open = openRequests(session);
  const sentAt = open.at(-1)?.sentAt ?? session.turn.sentAt;
  const recorded = stateSince(transcript, sentAt ?? 0);
  if (recorded || sentAt === undefined) return recorded;
  if (open.length > 0) return ofRequests(open, childrenSince(session, sentAt));
  return isEndUndecided(session) ? 'working' : 'idle';
}

/** The calls of one reply start only when all have been answered, and are recorded only when all have ended. */
function ofRequests(open: readonly Request[], children: number[] | undefined): ObservedState | undefined {
  const commands = (children ?? []).map(commandOf);
  if (open.some(({ key }) => commands.some((command) => requestKey(command) === key))) return 'working';
  // Any other new child may be the approved command in a form that is not known here.
  const wouldShow = ({ detail }: Request): boolean =>
    isQuick(detail) || (detail.action === 'run' && children?.length === 0);
  return open.every(wouldShow) ? 'waiting' : undefined;
}

const commandOf = (pid: number): string | undefined =>
  WRAPPED.exec(platform.argumentsOf(pid)?.replaceAll('\\012', '\n') ?? '')?.[1]?.trim();
