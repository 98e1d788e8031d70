import { startReplay } from './replay.ts';

/** Sessions by name, moved through the notifier's loop. `effects()` reads like "120 remind a sound". */
export function timeline(settings = {}) {
  const replay = startReplay(settings);
  const { world, loop } = replay;
  const seen = {};
  const nameOf = ({ key }) => key.split(':')[1];
  const keyOf = (name) => loop.board.sessions.find((session) => nameOf(session) === name)?.key ?? `it:${name}`;
  let ids = 0;

  function describe({ at, type, session, alert, withSound, waitedMs, rule, members }) {
    const count = type === 'show' && Math.max(alert.details.length, alert.turns ?? 1);
    const who = members?.map((member) => nameOf(member.session)).join('+') ?? nameOf(session);
    const verb = waitedMs === undefined ? type : 'remind';
    return [`${Math.floor(at / 1000)}`, verb, who, count > 1 && `x${count}`, withSound && 'sound', rule]
      .filter(Boolean)
      .join(' ');
  }

  return {
    world,
    sessions: () => loop.board.sessions,
    effects: () => replay.effects.map(describe),
    words: () => replay.effects.findLast(({ words }) => words).words,
    until: (seconds) => replay.until(seconds * 1000),
    act: (name, action) => replay.act(keyOf(name), action),
    async pause(rule) {
      world.pause = rule;
      await loop.refresh();
    },
    async event(name, kind, more = {}) {
      const place = { cwd: `/work/${name}`, project: name, origin: { env: {}, pid: 1 } };
      const detail = { action: kind === 'approval' ? 'run' : 'say', text: 'a' };
      const agent = { id: 'it', name: 'It' };
      await loop.dispatch({
        id: `e${ids++}`,
        agent,
        sessionId: name,
        kind,
        detail,
        requestKey: 'a',
        ...place,
        ...more,
      });
    },
    /** `inputAt` is the time of the user's last input. */
    see(name, observation) {
      const { inputAt, ...rest } = (seen[name] = { ...seen[name], ...observation });
      return replay.observe(keyOf(name), (now) => ({
        ...rest,
        idleMs: inputAt === undefined ? undefined : now - inputAt,
      }));
    },
  };
}
