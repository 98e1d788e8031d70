// Does what the rules ask for, and logs it.
import type { Answers } from './answers.ts';
import { type Outcome, platform } from '../platform/platform.ts';
import { announce } from '../channels/announce.ts';
import { withdrawNotification } from '../channels/desktop.ts';
import type { Notification } from '../channels/notification.ts';
import { phrasesOf } from '../config/language.ts';
import type { Config } from '../config/schema.ts';
import {
  type Alert,
  type Effect,
  isAgentSession,
  openRequests,
  type Session,
  subjectsOf,
} from '../sessions/session.ts';
import { actionUri } from '../system/action-uri.ts';
import type { Report } from '../transport/protocol.ts';
import { alertWords, projectLabel, summaryWords, type Voice } from './compose.ts';
import { logAbout } from '../channels/log.ts';

export interface Stage {
  readonly sessions: readonly Session[];
  readonly config: Config;
  readonly answers: Answers;
  latest(session: Session): Session | undefined;
  /** Leaves an effect to a linked desktop, if there is one. It gives no outcomes where the link fails first. */
  handOver(effect: Effect): Promise<readonly Outcome[] | undefined> | undefined;
}

/** Returns a report where something was shown. */
export async function perform(effect: Effect, stage: Stage): Promise<Report | undefined> {
  const { session } = effect;
  const handed = stage.handOver(effect);
  if (handed) {
    const outcomes = await handed;
    const voice = { ...stage, phrases: phrasesOf(stage.config), withDetails: true };
    // One that was shown here during a cut is out of date now.
    if (outcomes && effect.type === 'show') void withdrawNotification(session.id);
    if (outcomes)
      return effect.type === 'show' ? { words: alertWords(session, effect.alert, voice), outcomes } : undefined;
    if (!isStillDue(session, stage.latest(session))) return undefined;
  }
  switch (effect.type) {
    case 'hold':
      return logAbout(session, effect.alert.kind, `held by ${effect.rule}`);
    case 'withdraw':
      return logAbout(session, 'withdrawal', effect.reason, [await withdrawNotification(session.id)]);
    case 'push':
      return logAbout(session, 'push', undefined, await push(session, effect.alert, stage));
    default:
      return show(effect, stage);
  }
}

/** The notification may have changed since, but only the first for a wait has its sound. */
const isStillDue = (earlier: Session, latest: Session | undefined): boolean =>
  latest?.shown !== undefined &&
  subjectsOf(latest).some(({ shownAt }) => subjectsOf(earlier).some((subject) => subject.shownAt === shownAt));

async function show(effect: Effect & { type: 'show' | 'summary' }, stage: Stage): Promise<Report> {
  const [{ session }, { sessions, config, answers }] = [effect, stage];
  // `test` is there to be heard.
  const overheard = !session.test && config['quiet.whenPresenting'] ? platform.audience() : undefined;
  const phrases = phrasesOf(config);
  const voice: Voice = { sessions, phrases, withDetails: (config['privacy.details'] || !session.agent) && !overheard };
  const [name, words] =
    effect.type === 'summary'
      ? ['summary', summaryWords(effect.members, voice)]
      : [
          effect.waitedMs === undefined ? effect.alert.kind : 'reminder',
          alertWords(session, effect.alert, voice, effect.waitedMs),
        ];

  const withSound = effect.withSound && !overheard && session.test !== 'silent';
  const sound = withSound ? config[session.state === 'waiting' ? 'sound.approval' : 'sound.done'] : 'none';
  const leftToAgent = effect.type === 'show' ? effect.leftToAgent : undefined;
  const isAgents = isAgentSession(session);
  // A summary of several sessions shows none of their requests.
  const isAboutOne = effect.type === 'show' || effect.members.length === 1;
  const notification = {
    id: session.id,
    ...words,
    clickLabel: phrases.goToSession,
    buttons: [
      ...(isAboutOne ? answerButtons(session, answers, voice) : []),
      ...(isAgents ? [{ label: phrases.snooze, uri: actionUri('snooze', session.id) }] : []),
    ],
    stays: isAgents && session.state === 'waiting',
  };
  const outcomes = await announce(notification, session.origin, { sound, volume: config['sound.volume'], leftToAgent });
  logAbout(session, name, overheard && `no sound and no request (quiet.whenPresenting), as ${overheard}`, outcomes);
  return { words, outcomes };
}

/** Review takes the place of Allow, or of the options, where the request is not wholly visible. */
function answerButtons(session: Session, answers: Answers, { phrases, withDetails }: Voice): Notification['buttons'] {
  const buttons = openRequests(session).flatMap((request) =>
    answers.buttons(session, request, 'notification', withDetails),
  );
  if (buttons.length === 0) return [];
  const choices = buttons.filter(({ choice }) => choice !== 'review');
  const review = { label: phrases.choices.review, uri: actionUri('review', session.id) };
  return [
    ...(choices.every(({ choice }) => choice === 'deny') ? [review] : []),
    ...choices.map(({ choice, label, token }) => ({
      label: label ?? phrases.choices[choice],
      uri: actionUri('answer', token),
    })),
  ];
}

async function push(session: Session, alert: Alert, { sessions, config, answers }: Stage): Promise<Outcome[]> {
  const voice: Voice = { sessions, phrases: phrasesOf(config), withDetails: config['push.details'] };
  const { title, body } = alertWords(session, alert, voice);
  const about = { agent: session.agent?.name ?? '', project: projectLabel(session, voice), state: alert.kind };
  const message = { ...about, title, body, hasDetails: voice.withDetails };
  const request = openRequests(session).find(({ detail }) => detail === alert.details[0]);
  const { pushAll } = await import('../channels/push/push.ts');
  if (!request || !config['push.answer'] || !config['push.telegram.token']) return pushAll(message, config);
  const { askOnTelegram } = await import('./telegram-answers.ts');
  const toOthers = pushAll(message, { ...config, 'push.telegram.token': '' });
  return (await Promise.all([toOthers, askOnTelegram({ session, request, answers, config }, message)])).flat();
}
