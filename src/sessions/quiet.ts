// The rules that hold an alert back.
import type { Config } from '../config/schema.ts';
import { isAgentSession, type Alert, type Rule, type Session } from './session.ts';
import type { World } from './world.ts';

const PRESENT_MS = 30_000;

/** `test`, `send` and `run` are never held. */
export function holdingRule(session: Session, notice: Alert, world: World, config: Config): Rule | undefined {
  if (!isAgentSession(session)) return undefined;
  const isLooking = config['quiet.whenLooking'] && notice.shownAt === undefined && isLookedAt(session, world);
  return (
    silencingRule(session, notice, config) ?? pause(world, config) ?? (isLooking ? 'quiet.whenLooking' : undefined)
  );
}

/** A rule under which the user never wants to hear of this notice. */
export function silencingRule({ project, cwd }: Session, { kind, turnMs }: Alert, config: Config): Rule | undefined {
  if (kind !== 'message' && !config[`events.${kind}`]) return `events.${kind}`;
  const comparable = (path: string): string => `${path.toLowerCase().replaceAll('\\', '/').replace(/\/$/, '')}/`;
  const isMuted = (entry: string): boolean =>
    comparable(entry) === comparable(project) || (/[\\/]/.test(entry) && comparable(cwd).startsWith(comparable(entry)));
  if (config['quiet.projects'].some(isMuted)) return 'quiet.projects';
  const isShort = kind === 'done' && turnMs !== undefined && turnMs < config['quiet.minTurnSeconds'] * 1000;
  return isShort ? 'quiet.minTurnSeconds' : undefined;
}

export function pause({ now, snoozedUntil, minuteOfDay }: World, config: Config): Rule | undefined {
  if (now < snoozedUntil) return 'snooze';
  const times = [...config['quiet.hours'].matchAll(/(\d+):(\d+)/g)];
  const [from = 0, to = 0] = times.map(([, hours, minutes]) => Number(hours) * 60 + Number(minutes));
  const isQuiet = from <= to ? minuteOfDay >= from && minuteOfDay < to : minuteOfDay >= from || minuteOfDay < to;
  return isQuiet ? 'quiet.hours' : undefined;
}

function isLookedAt(session: Session, world: World): boolean {
  const { isInFront = false, inputAt = -Infinity } = world.sightOf(session);
  return isInFront && !world.isLocked && world.now - inputAt < PRESENT_MS;
}
