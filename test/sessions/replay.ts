import { defaults } from '../../src/config/schema.ts';
import { english } from '../../src/message/phrases.ts';
import { alertWords, summaryWords } from '../../src/notifier/compose.ts';
import { Loop } from '../../src/notifier/loop.ts';
import { sessionKey } from '../../src/sessions/session.ts';

/**
 * The notifier's own loop on a made-up clock, which starts at 0. It observes what `observations` holds for each
 * session key, and its effects are listed with their time and words.
 */
export function startReplay(settings = {}, { canAnswer, onChange, onDecided } = {}) {
  const world = { now: 0, config: { ...defaults, ...settings }, pause: undefined, locked: false };
  const observations = new Map();
  const [effects, followers] = [[], new Map()];
  let [timer, ids] = [undefined, 0];

  const moment = () => ({
    now: world.now,
    config: world.config,
    pause: world.pause,
    isLocked: () => world.locked,
    canAnswer,
  });
  const loop = new Loop(
    { sessions: [] },
    {
      moment,
      wakeAt: (time, wake) => void (timer = { time, wake }),
      newId: () => `id${ids++}`,
      observe: async (wanted) => wanted.map(({ key }) => observations.get(key)?.(world.now) ?? {}),
      follow: ({ key }, onChange) => (followers.set(key, onChange), () => followers.delete(key)),
      async perform(effect, sessions) {
        const voice = { sessions, phrases: english, withDetails: true };
        const words = effect.members
          ? summaryWords(effect.members, voice)
          : effect.alert && alertWords(effect.session, effect.alert, voice, effect.waitedMs);
        effects.push({ ...effect, at: world.now, words });
      },
      onDecided,
      save: () => onChange?.(),
      log() {},
      onError(error) {
        throw error;
      },
    },
  );
  // Nothing in a replay waits for the outside, so one turn of Node's loop lets all steps end.
  const settled = () => new Promise(setImmediate);

  async function until(time: number) {
    while (timer && timer.time <= time) {
      const { wake } = timer;
      world.now = Math.max(world.now, timer.time);
      timer = undefined;
      wake();
      await settled();
    }
    world.now = Math.max(world.now, time);
  }

  return {
    loop,
    moment,
    world,
    effects,
    until,
    /** `observation` is a function of the time. With `isFollowed` the loop hears of the change at once. */
    async observe(key, observation, isFollowed = false) {
      observations.set(key, observation);
      if (isFollowed) followers.get(key)?.();
      await settled();
    },
    act: (key, action) => loop.act(loop.board.sessions.find((session) => session.key === key)?.id, action),
  };
}

/** Plays what TOASTBELL_TRACE recorded, and `tailMs` more. Returns the effects, with times from the first entry. */
export async function replayTrace(entries, settings = {}, tailMs = 5000) {
  const replay = startReplay(settings);
  const start = entries[0].at;
  const see = ({ key, at, observation: { idleMs, stateMs, toolEndMs, subagentMs, ...rest } }, isFollowed) =>
    replay.observe(
      key,
      (now) => {
        const aged = (ms) => (ms === undefined ? undefined : ms + now - (at - start));
        return {
          ...rest,
          idleMs: aged(idleMs),
          stateMs: aged(stateMs),
          toolEndMs: aged(toolEndMs),
          subagentMs: aged(subagentMs),
        };
      },
      isFollowed,
    );
  for (const [index, entry] of entries.entries()) {
    await replay.until(entry.at - start);
    if (entry.observation) await see(entry, true);
    if (entry.action) await replay.act(entry.key, entry.action);
    if (!entry.event) continue;
    // The loop observes as part of taking an event, so that observation comes next in the trace.
    const next = entries[index + 1];
    if (next?.observation && next.key === sessionKey(entry.event) && next.at - entry.at < 100) await see(next, false);
    await replay.loop.dispatch(entry.event);
  }
  await replay.until(replay.world.now + tailMs);
  return replay.effects;
}
