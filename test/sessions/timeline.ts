import { nextLookMs } from '../../src/sessions/pace.ts';
import { receive } from '../../src/sessions/receive.ts';
import { due, review } from '../../src/sessions/review.ts';
import { defaults } from '../../src/config/schema.ts';

const START = 1_800_000_000_000;

/** The rules on a made-up clock, looked at as often as they ask to be. `effects` reads like "120 remind a sound". */
export function timeline(settings = {}) {
  const config = { ...defaults, ...settings };
  const board = { sessions: [] };
  const sights = {};
  const world = {
    now: START,
    minuteOfDay: 12 * 60,
    snoozedUntil: 0,
    isLocked: false,
    sightOf: (session) => sights[nameOf(session)] ?? {},
  };
  const nameOf = ({ key }) => key.split(':')[1];
  const effects = [];
  let ids = 0;

  function record(made) {
    for (const effect of made) {
      const { type, session, notice, withSound, isReminder, rule, waiting } = effect;
      const count = type === 'show' && Math.max(notice.requests.length, notice.turns);
      const who = waiting?.map(nameOf).join('+') ?? nameOf(session);
      const parts = [
        `${Math.floor((world.now - START) / 1000)}`,
        isReminder ? 'remind' : type,
        who,
        count > 1 && `x${count}`,
        withSound && 'sound',
        rule,
      ];
      effects.push(parts.filter(Boolean).join(' '));
    }
  }

  return {
    board,
    world,
    effects,
    event(name, kind, more = {}) {
      const place = { cwd: `/work/${name}`, project: name, origin: { env: {}, pid: 1 } };
      const sessionEvent = {
        agent: { id: 'it', name: 'It' },
        sessionId: name,
        kind,
        request: { action: 'run', text: 'a' },
        ...place,
        ...more,
      };
      record(receive(board, sessionEvent, world.now, `id${ids++}`));
      const session = board.sessions.find((known) => nameOf(known) === name);
      if (session) record(due(board, session, world, config));
    },
    see: (name, sight) => void (sights[name] = { ...sights[name], ...sight }),
    /** Runs the clock to this many seconds after the start. */
    until(seconds) {
      for (const end = START + seconds * 1000; world.now < end;) {
        world.now = Math.min(
          end,
          ...board.sessions.map((session) => world.now + nextLookMs(session, world.now, config)),
        );
        record(review(board, world, config));
      }
    },
  };
}
