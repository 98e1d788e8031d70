// Started by a click on a toast. It works from the stored sessions, so it needs no notifier.
import { parseActionUri } from '../action-uri.ts';
import { logEvent } from '../records/event-log.ts';
import { readSessions } from '../records/session-store.ts';
import { focusTerminal } from '../terminal/focus.ts';

function main(args: readonly string[]): number {
  const clicked = args.length === 1 ? parseActionUri(args[0]!) : undefined;
  const session = readSessions().find(({ id }) => id === clicked?.id);
  if (!session) {
    logEvent({ event: 'click', note: clicked ? 'the session is no longer known' : 'refused: not an address of ours' });
    return clicked ? 1 : 2;
  }
  const obstacle = focusTerminal(session.origin, session.project);
  logEvent({ event: 'click', agent: session.agent?.name, project: session.project, note: obstacle ?? 'window raised' });
  return obstacle ? 1 : 0;
}

process.exitCode = main(process.argv.slice(2));
