import { findAgent } from '../agents/list.ts';
import { type Origin, platform } from '../platform/platform.ts';
import type { Session } from '../sessions/session.ts';
import type { Observation, World } from '../sessions/world.ts';
import type { Config } from '../config/schema.ts';
import { attempt } from '../system/errors.ts';
import { tidyDetail } from '../message/tidy.ts';
import { once } from '../system/once.ts';
import { snoozedUntil } from './snooze.ts';

/** The world as the rules need it. Each part is read only if they ask. */
export async function sense(wanted: readonly Origin[], sessions: readonly Session[]): Promise<World> {
  const observationOf = await platform.observeTerminals(
    wanted,
    sessions.map(({ origin }) => origin),
  );
  const sights = new Map<Session, Observation>();
  const look = (session: Session): Observation => {
    const { title, ...view } = observationOf(session.origin);
    const agent = view.isGone ? undefined : findAgent(session.agent?.id);
    const error = session.state === 'done' ? undefined : agent?.failure?.(session);
    return {
      ...view,
      activity: agent?.activity?.(session, title ?? ''),
      failure: error === undefined ? undefined : tidyDetail({ action: 'say', text: error }),
    };
  };
  const [date, locked] = [new Date(), once(() => platform.isLocked())];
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
  return config['quiet.whenPresenting'] ? platform.audience() : undefined;
}
