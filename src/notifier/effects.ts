// Does what the rules ask for, and logs it.
import type { Outcome } from '../platform/platform.ts';
import { SILENT_SAMPLE_PREFIX } from '../agents/samples.ts';
import { isAgentSession, type Alert, projectLabel, type Session } from '../sessions/session.ts';
import type { Effect } from '../sessions/world.ts';
import { announce } from '../channels/announce.ts';
import { withdrawNotification } from '../channels/desktop.ts';
import type { Report } from '../transport/protocol.ts';
import { phrasesOf } from '../config/language.ts';
import type { Config } from '../config/schema.ts';
import { logAbout } from '../channels/log.ts';
import { noticeWords, reminderWords, summaryWords, type Voice } from './compose.ts';
import { audience } from './observe.ts';

export interface Stage {
  readonly config: Config;
  readonly sessions: readonly Session[];
}

/** Returns a report where something was shown. */
export async function perform(effect: Effect, stage: Stage): Promise<Report | undefined> {
  const { session } = effect;
  switch (effect.type) {
    case 'hold':
      return logAbout(session, effect.notice.kind, `held by ${effect.rule}`);
    case 'withdraw':
      return logAbout(session, 'withdrawal', effect.reason, [await withdrawNotification(effect.id)]);
    case 'push':
      return logAbout(session, 'push', undefined, await push(session, effect.notice, stage));
    default:
      return show(effect, stage);
  }
}

async function show(effect: Effect & { type: 'show' | 'summary' }, { config, sessions }: Stage): Promise<Report> {
  const { session } = effect;
  const isAgent = isAgentSession(session);
  // `test` is there to be heard.
  const overheard = isAgent || !session.agent ? audience(config) : undefined;
  const phrases = phrasesOf(config);
  const voice: Voice = { sessions, phrases, withRequests: (config['privacy.details'] || !session.agent) && !overheard };
  const [event, words] =
    effect.type === 'summary'
      ? ['summary', summaryWords(effect.waiting, voice)]
      : effect.isReminder
        ? ['reminder', reminderWords(session, effect.notice, voice)]
        : [effect.notice.kind, noticeWords(session, effect.notice, voice)];

  const withSound = effect.withSound && !overheard && !session.key.includes(SILENT_SAMPLE_PREFIX);
  const sound = withSound ? config[session.state === 'waiting' ? 'sound.approval' : 'sound.done'] : 'none';
  // An agent notifies once, when the event happens.
  const leftToAgent =
    event === session.notice?.kind && Date.now() - session.since < 3000 ? session.notice.leftToAgent : undefined;
  const note = { id: session.id, ...words, snoozeLabel: isAgent ? phrases.snooze : undefined };
  const outcomes = await announce(note, session.origin, { sound, leftToAgent });
  logAbout(session, event, overheard && `no sound and no request (quiet.whenPresenting), as ${overheard}`, outcomes);
  return { words, outcomes };
}

async function push(session: Session, notice: Alert, { config, sessions }: Stage): Promise<Outcome[]> {
  const withRequests = config['push.details'];
  const { title, body } = noticeWords(session, notice, { sessions, phrases: phrasesOf(config), withRequests });
  const about = { agent: session.agent?.name ?? '', project: projectLabel(session, sessions), state: notice.kind };
  const { pushAll } = await import('../channels/push/push.ts');
  return pushAll({ ...about, title, body, hasDetails: withRequests }, config);
}
