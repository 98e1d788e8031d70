// Started by a click on a toast, or by `toastbell focus`. It works from the stored sessions, so it needs no notifier.
import { parseActionUri } from '../system/action-uri.ts';
import type { Session } from '../sessions/session.ts';
import { call, callOrStart } from '../transport/calls.ts';
import { messageOf } from '../system/errors.ts';
import { logEvent } from '../channels/log.ts';
import { readStored } from '../notifier/session-store.ts';
import { platform } from '../platform/platform.ts';

async function main(args: readonly string[]): Promise<number> {
  const clicked = args.length === 1 ? parseActionUri(args[0]!) : undefined;
  const { sessions } = readStored();
  const session = sessions.find(({ id }) => id === clicked?.id);
  if (!clicked || !session) {
    // No toast, as any web page can open such an address, and as often as it likes.
    log(clicked ? 'the session is no longer known' : 'refused: not an address of ours');
    return clicked ? 1 : 2;
  }
  if (clicked.action === 'focus') return focus(session, sessions);
  await (await import('../notifier/snooze-action.ts')).snooze('30m');
  log('snoozed for 30 min', session);
  return 0;
}

async function focus(session: Session, sessions: readonly Session[]): Promise<number> {
  const origins = sessions.map(({ origin }) => origin);
  const outcome = await platform.focusTerminal(session.origin, session.project, origins);
  log(outcome.detail, session);
  if (outcome.status === 'reached') await call('act', { id: session.id, action: 'visit' });
  // A parent that listens tells the user itself.
  if (process.send) process.send(outcome);
  else if (outcome.status === 'closed') await sayClosed(session);
  return outcome.status === 'reached' ? 0 : 1;
}

async function sayClosed({ cwd, project, result }: Session): Promise<void> {
  const { phrasesOf } = await import('../config/language.ts');
  const { loadConfig } = await import('../config/read.ts');
  const title = phrasesOf(loadConfig()).tabClosed;
  // A click on this very message must not bring it back.
  if (result?.title !== title) await callOrStart('send', { title, body: project, cwd });
}

const log = (note: string, session?: Session): void =>
  logEvent({ event: 'click', agent: session?.agent?.name, project: session?.project, note });

process.exitCode = 1;
main(process.argv.slice(2)).then(
  (code) => (process.exitCode = code),
  (error: unknown) => log(`error: ${messageOf(error)}`),
);
