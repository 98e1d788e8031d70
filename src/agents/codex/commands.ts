// With no daemon and no title, only the start of a command shows that it has been approved.
import { platform } from '../../platform/platform.ts';
import type { AgentObservation } from '../../sessions/event.ts';
import { openRequests, type Request, type Session } from '../../sessions/session.ts';
import { childrenSince, unquoted } from '../shared/children.ts';

/** The request's hook runs in the background, so a command that another hook allows can be ahead of it. */
const HEAD_START_MS = 200;

export function byChildren(session: Session): AgentObservation {
  const open = openRequests(session);
  const since = (request: Request): number[] | undefined => childrenSince(session, request.at - HEAD_START_MS);
  const commands = session.requests.filter(({ standing, detail }) => standing !== 'claimed' && detail.action === 'run');
  // One process answers one request, as two may read alike.
  const taken = new Set<number>();
  const answered = commands.filter((request) => {
    const child = since(request)?.find((pid) => !taken.has(pid) && runs(pid, request.detail.text));
    return child !== undefined && taken.add(child);
  });
  // Any other new child may be the approved command in a form that is not known here.
  const stillWaits = (request: Request): boolean =>
    commands.includes(request) &&
    !answered.includes(request) &&
    since(request)?.every((pid) => taken.has(pid)) === true;
  return { state: open.some(stillWaits) ? 'waiting' : undefined, answered: answered.map(({ key }) => key) };
}

/** A shell has the whole script at the end of its arguments, and may give its place to the script's last command. */
function runs(pid: number, script: string): boolean {
  const last = unquoted(script.split(/&&|\|\||;/).at(-1)!).replace(/^(\w+=\S* )+/, '');
  const line = ` ${unquoted(platform.argumentsOf(pid) ?? '')}`;
  return last !== '' && [' ', '/'].some((before) => line.endsWith(before + last));
}
