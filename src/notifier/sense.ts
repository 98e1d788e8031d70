import { findAgent } from '../agents/list.ts';
import type { Origin } from '../alert.ts';
import type { Session } from '../attention/session.ts';
import type { Sight, World } from '../attention/world.ts';
import type { Config } from '../config/schema.ts';
import { attempt } from '../errors.ts';
import { tidyRequest } from '../message/tidy.ts';
import { once } from '../once.ts';
import { snoozedUntil } from '../records/snooze.ts';
import { lookAround } from '../terminal/view.ts';
import { doNotDisturb, isLocked, isPresenting, microphoneInUse } from '../windows/presence.ts';
import { hasWin32 } from '../windows/win32.ts';

/** The world as the rules need it. Each part is read only if they ask. */
export async function sense(wanted: readonly Origin[], sessions: readonly Session[]): Promise<World> {
  const viewOf = await lookAround(
    wanted,
    sessions.map(({ origin }) => origin),
  );
  const sights = new Map<Session, Sight>();
  const look = (session: Session): Sight => {
    const { title, ...view } = viewOf(session.origin);
    const agent = view.isGone ? undefined : findAgent(session.agent?.id);
    const error = session.state === 'done' ? undefined : agent?.failure?.(session);
    return {
      ...view,
      activity: agent?.activity?.(session, title ?? ''),
      failure: error === undefined ? undefined : tidyRequest({ action: 'say', text: error }),
    };
  };
  const [date, locked] = [new Date(), once(() => hasWin32() && isLocked() === true)];
  return {
    now: date.getTime(),
    minuteOfDay: date.getHours() * 60 + date.getMinutes(),
    snoozedUntil: snoozedUntil(),
    get isLocked() {
      return locked();
    },
    sightOf(session) {
      // Seeing nothing is safe: the rules then notify.
      if (!sights.has(session)) sights.set(session, attempt(() => look(session)) ?? {});
      return sights.get(session)!;
    },
  };
}

/** Why others may see or hear this computer now. */
export function audience(config: Config): string | undefined {
  if (!config['quiet.whenPresenting'] || !hasWin32()) return undefined;
  if (isPresenting()) return 'you are presenting';
  if (microphoneInUse()) return 'the microphone is in use';
  return doNotDisturb() ? 'Do Not Disturb is on' : undefined;
}
