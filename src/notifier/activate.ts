// Does what a `toastbell://` URI asks: in the notifier, the island or a process that a click has started.
import { logEvent } from '../channels/log.ts';
import { english, type Phrases } from '../message/phrases.ts';
import { type FocusOutcome, platform } from '../platform/platform.ts';
import { busEnv } from '../platform/variables.ts';
import type { Session } from '../sessions/session.ts';
import { parseActionUri } from '../system/action-uri.ts';
import { messageOf } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { call, callOrStart } from '../transport/calls.ts';
import type { Press, PressOutcome } from '../transport/protocol.ts';
import { readStored } from './session-store.ts';

type Result = 'done' | 'failed' | 'refused';

interface Options {
  /** Takes the outcome of going to a session, and tells the user itself. */
  readonly report?: ((outcome: FocusOutcome) => void) | undefined;
  /** For the notifier, which need not call itself. */
  readonly press?: (press: Press) => Promise<PressOutcome>;
}

/** It works from the stored sessions, so only an answer needs a notifier. Never throws. */
export const activate = (uri: string, options: Options = {}): Promise<Result> =>
  act(uri, options).catch((error: unknown) => log(`error: ${messageOf(error)}`) ?? 'failed');

async function act(uri: string, { report, press }: Options): Promise<Result> {
  const clicked = parseActionUri(uri);
  if (clicked?.action === 'answer') return answer(clicked.id, press);
  const { sessions } = readStored();
  const session = sessions.find(({ id }) => id === clicked?.id);
  if (!clicked || !session) {
    // No toast, as any web page can open such an address, and as often as it likes.
    log(clicked ? 'the session is no longer known' : 'refused: not an address of ours');
    return clicked ? 'failed' : 'refused';
  }
  if (clicked.action === 'focus') return focus(session, sessions, report);
  if (clicked.action === 'review') return review(session);
  await (await import('./snooze-action.ts')).snooze('30m');
  log('snoozed for 30 min', session);
  return 'done';
}

async function answer(token: string, press: Options['press']): Promise<Result> {
  const outcome = (await (press?.({ token }) ?? call('press', { token }))) ?? 'stale';
  if (outcome === 'sent') return 'done';
  log(`nothing was answered: ${outcome}`);
  if (outcome !== 'stale') return outcome === 'refused' ? 'refused' : 'failed';
  const { notAnswered, requestOver } = await phrases();
  await callOrStart('send', { title: notAnswered, body: requestOver, cwd: '' });
  return 'failed';
}

async function review({ id, origin }: Session): Promise<Result> {
  const { spawn } = await import('node:child_process');
  const args = [packageFile('dist', 'cli.cjs'), 'settings', '--session', id];
  const env = { ...process.env, ...origin.env };
  spawn(process.execPath, args, { env, detached: true, stdio: 'ignore', windowsHide: true }).unref();
  return 'done';
}

async function focus(session: Session, sessions: readonly Session[], report: Options['report']): Promise<Result> {
  const origins = sessions.map(({ origin }) => origin);
  const { far, origin } = session;
  const outcome: FocusOutcome =
    far && !origin.pid
      ? { status: far.isOutOfReach ? 'failed' : 'partly', detail: english.isFar(far.machine, far.isOutOfReach) }
      : await platform.focusTerminal(origin, session.project, origins);
  log(outcome.detail, session);
  // For a far session this also selects its pane.
  if (outcome.status === 'reached' || far) await call('act', { id: session.id, action: 'visit' });
  if (report) report(outcome);
  else if (far && !origin.pid) await say(session, (await phrases()).isFar(far.machine, far.isOutOfReach));
  else if (outcome.status === 'closed') await say(session, (await phrases()).tabClosed);
  return outcome.status === 'reached' ? 'done' : 'failed';
}

async function say({ cwd, project, result, origin, far }: Session, title: string): Promise<void> {
  // A click on this very message must not bring it back.
  if (result?.title !== title)
    await callOrStart('send', { title, body: project, cwd: far ? '' : cwd, bus: busEnv(origin.env) });
}

async function phrases(): Promise<Phrases> {
  const { phrasesOf } = await import('../config/language.ts');
  const { loadConfig } = await import('../config/read.ts');
  return phrasesOf(loadConfig());
}

const log = (note: string, session?: Session): undefined =>
  void logEvent({ event: 'click', agent: session?.agent?.name, project: session?.project, note });
