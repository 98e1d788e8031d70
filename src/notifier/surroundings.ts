// The real world, as the loop needs it.
import type { Answers } from './answers.ts';
import { platform } from '../platform/platform.ts';
import { appendFileSync } from 'node:fs';
import { withdrawNotification } from '../channels/desktop.ts';
import { configFile, loadConfig } from '../config/read.ts';
import type { Moment } from '../sessions/alerts.ts';
import { isInQuietHours } from '../sessions/quiet.ts';
import { type Session, subjectsOf } from '../sessions/session.ts';
import { attempt, messageOf } from '../system/errors.ts';
import { once } from '../system/once.ts';
import { randomId } from '../transport/listen.ts';
import { startClock } from './clock.ts';
import { perform, type Stage } from './effects.ts';
import { logAbout, logEvent } from '../channels/log.ts';
import { Loop } from './loop.ts';
import { nearAgentOf, observe } from './observe.ts';
import { readStored, writeStored } from './session-store.ts';
import { snoozedUntil } from './snooze.ts';

export const onError = (error: unknown): undefined =>
  void logEvent({ event: 'notifier', note: `error: ${messageOf(error)}` });

/** Goes on where the last notifier left off. */
export function startLoop(
  answers: Answers,
  onChange: () => void,
  handOver: Stage['handOver'],
  onDecided: () => void,
): { loop: Loop; moment(): Moment } {
  const { savedAt, skew: _, underWay, ...board } = readStored();
  for (const id of underWay) {
    // That notifier was killed before the user could be sure to have seen this.
    const session = board.sessions.find((one) => one.id === id);
    if (!session?.shown) void withdrawNotification(id);
    else for (const subject of subjectsOf(Object.assign(session, { shown: 'unsure' }))) subject.shownAt = undefined;
  }
  const now = startClock(savedAt);
  // Its tokens have gone with it.
  for (const request of board.sessions.flatMap(({ requests }) => requests))
    if (request.isAnswerable) request.offerLostAt = now();
  const traceFile = process.env.TOASTBELL_TRACE;
  let timer: NodeJS.Timeout | undefined;
  let settings: Pick<Moment, 'config' | 'pause'> | undefined;

  function moment(): Moment {
    // One step asks several times.
    if (!settings) setImmediate(() => (settings = undefined));
    const canAnswer = answers.canAnswer.bind(answers);
    return { ...(settings ??= readSettings()), now: now(), isLocked: once(() => platform.isLocked()), canAnswer };
  }

  const latest = ({ id }: Session): Session | undefined => board.sessions.find((one) => one.id === id);
  const loop = new Loop(board, {
    moment,
    wakeAt(time, wake) {
      clearTimeout(timer);
      if (time < Infinity) timer = setTimeout(wake, Math.max(1, time - now() + 1));
    },
    newId: randomId,
    observe,
    follow(session, onChange) {
      const stops = [
        attempt(() => nearAgentOf(session)?.follow?.(session, onChange)),
        platform.windows?.followFrontWindow((front) => front === latest(session)?.origin.window?.handle && onChange()),
      ];
      return () => stops.forEach((stop) => stop?.());
    },
    perform: (effect, sessions, config) => perform(effect, { sessions, config, answers, handOver, latest }),
    onDecided,
    save(latest, ids) {
      onChange();
      writeStored({ ...latest, underWay: ids, savedAt: now(), skew: Date.now() - now() });
    },
    log: (event, remark) => logAbout(event, event.kind, remark),
    trace: traceFile
      ? (entry) => attempt(() => appendFileSync(traceFile, `${JSON.stringify(entry)}\n`, { mode: 0o600 }))
      : undefined,
    onError,
  });
  return { loop, moment };
}

function readSettings(): Pick<Moment, 'config' | 'pause'> {
  const [config, date] = [loadConfig(configFile(), { remember: true }), new Date()];
  const isQuiet = isInQuietHours(date.getHours() * 60 + date.getMinutes(), config);
  return { config, pause: snoozedUntil() ? 'snooze' : isQuiet ? 'quiet.hours' : undefined };
}
