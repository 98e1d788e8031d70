// What a Codex session shows: through the daemon where it runs there, and else in its title, transcript and commands.
import { join } from 'node:path';
import { loadConfig } from '../../config/read.ts';
import { type Origin, platform } from '../../platform/platform.ts';
import type { AgentObservation, ListedRequest } from '../../sessions/event.ts';
import { openRequests, type Session } from '../../sessions/session.ts';
import type { LiveOffer } from '../answer.ts';
import { byChildren } from './commands.ts';
import { Daemon } from './daemon.ts';
import { codexFile } from './hooks.ts';
import { progress, reviewAnswer } from './rollout.ts';
import { findTerminals } from './terminal.ts';

/** How often a terminal that is not certain is looked for while the session is at work. */
const SEARCH_MS = 2000;

interface Followed {
  session: Session;
  readonly onChange: () => void;
  link?: { readonly daemon: Daemon; readonly eventAt: number; stop(): void } | undefined;
  terminals: Origin[];
  searchedAt: number;
  /** Its terminal has gone on to another session. */
  isReplaced?: boolean;
}

const followed = new Map<string, Followed>();
/** By Codex's home folder. */
const daemons = new Map<string, Daemon>();

export function follow(session: Session, onChange: () => void): () => void {
  const entry: Followed = { session, onChange, terminals: [], searchedAt: -Infinity };
  followed.set(session.key, entry);
  return () => {
    followed.delete(session.key);
    entry.link?.stop();
  };
}

export function observe(session: Session, title: string): AgentObservation {
  const shown = observeState(session, title);
  if (shown.state !== 'idle' || session.result) return shown;
  return { ...shown, answer: reviewAnswer(session.transcript ?? '', threadOf(session)) };
}

function observeState(session: Session, title: string): AgentObservation {
  const entry = followed.get(session.key);
  if (entry) entry.session = session;
  if (!entry || session.origin.daemon === undefined) return withoutDaemon(session, title);
  const { turn, requests, result } = session;
  const isAtRest = !turn.isWorking && requests.length === 0 && result?.isFinal !== false;
  const shown =
    daemonOf(entry)?.observe(threadOf(session), listedIn(session), isAtRest) ?? withoutDaemon(session, title);
  return { ...shown, ...terminalOf(entry, shown) };
}

export const offerFor = (session: Session, key: string): LiveOffer | undefined =>
  followed.get(session.key)?.link?.daemon.offerFor(threadOf(session), key);

const listedIn = (session: Session): ListedRequest[] =>
  session.observed.listsRequests ? openRequests(session).map(({ key, kind, detail }) => ({ key, kind, detail })) : [];

const threadOf = ({ key }: Session): string => key.slice(key.indexOf(':') + 1);

function daemonOf(entry: Followed): Daemon | undefined {
  const { session, link, onChange } = entry;
  const { transcript, origin, lastEventAt } = session;
  const isWanted = loadConfig()['codex.daemon'];
  // A daemon takes its first client for the user's, so a lost connection is made again only after another hook.
  if (isWanted && link && (!link.daemon.isClosed || link.eventAt === lastEventAt)) return link.daemon;
  link?.stop();
  entry.link = undefined;
  if (!isWanted || (origin.daemon && !platform.isAlive(origin.daemon))) return undefined;

  // A transcript lies in sessions/YEAR/MONTH/DAY.
  const home = transcript ? join(transcript, '../../../../..') : codexFile('');
  const daemon = daemons.get(home)?.isClosed === false ? daemons.get(home)! : new Daemon(home);
  daemons.set(home, daemon);
  entry.link = { daemon, eventAt: lastEventAt, stop: daemon.follow(threadOf(session), onChange) };
  return daemon;
}

function terminalOf(entry: Followed, { state }: AgentObservation): AgentObservation {
  const { session, terminals, isReplaced } = entry;
  if (isReplaced && state === 'idle') return { isReplaced };
  if (session.origin.pid !== undefined) return {};
  if (terminals.length > 0 && !terminals.some(platform.isRunning)) return { isGone: true };
  if (terminals.length === 1) return { origin: { ...terminals[0]!, daemon: session.origin.daemon } };
  // Once one of several has closed, the one that remains may be another session's.
  const mayTellMore = (state !== 'idle' || entry.searchedAt === -Infinity) && terminals.every(platform.isRunning);
  if (mayTellMore && performance.now() - entry.searchedAt >= SEARCH_MS) void search(entry);
  return {};
}

async function search(entry: Followed): Promise<void> {
  entry.searchedAt = performance.now();
  const others = [...followed.values()].filter((other) => other !== entry);
  const sessions = others.map(({ session }) => session);
  const found = await findTerminals(entry.session, sessions).catch(() => []);
  entry.terminals = found;
  if (found.length !== 1) return;
  entry.onChange();
  for (const other of others.filter(({ session }) => session.origin.pid === found[0]!.pid)) {
    other.isReplaced = true;
    other.onChange();
  }
}

function withoutDaemon(session: Session, title: string): AgentObservation {
  const { transcript = '', requests, origin } = session;
  const { state, failure } = progress(transcript);
  if (title.includes('Action Required')) return { state: 'waiting' };
  // The transcript does not show a dialog, so only a title that is surely Codex's can speak against a request.
  const hasOwnTitle = /^[\u2800-\u28ff] | \| /.test(title);
  const unanswered = requests.filter(({ standing, needsObservation }) => standing !== 'answered' && !needsObservation);
  if (unanswered.length === 0) return { state, failure };
  if (!title && origin.daemon === undefined && state !== 'idle') return byChildren(session);
  const isOver = hasOwnTitle || (title && unanswered.some(({ isConfirmed }) => isConfirmed));
  return { state: isOver ? (state ?? 'working') : undefined, failure };
}
