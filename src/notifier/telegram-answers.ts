// A request's buttons on its Telegram push, from the sending of the message to its last edit.
import { setTimeout as sleep } from 'node:timers/promises';
import { findAgent } from '../agents/list.ts';
import { logAbout, logEvent } from '../channels/log.ts';
import { type PushMessage, tidyMessage } from '../channels/push/message.ts';
import { pushTo } from '../channels/push/push.ts';
import { botPost, telegram } from '../channels/push/services.ts';
import { type Callback, hearPresses } from '../channels/push/telegram-presses.ts';
import { phrasesOf } from '../config/language.ts';
import { loadConfig } from '../config/read.ts';
import type { Config } from '../config/schema.ts';
import type { Outcome } from '../platform/platform.ts';
import { busEnv } from '../platform/variables.ts';
import { openRequests, type Request, type Session } from '../sessions/session.ts';
import { call } from '../transport/calls.ts';
import type { Button } from '../transport/protocol.ts';
import type { Answers } from './answers.ts';
import { rememberMessages } from './telegram-left.ts';

interface Asked {
  readonly session: Session;
  readonly request: Request;
  readonly answers: Answers;
  readonly config: Config;
}

/** A message whose buttons still work. */
interface Out extends Asked {
  readonly id: number;
  readonly message: PushMessage;
  readonly buttons: readonly Button[];
  /** The request's `review` token, which lasts exactly as long as the others. */
  readonly witness: string | undefined;
}

/** A push that is due at once can be ahead of the hook or the daemon that takes the answer. */
const OFFER_MS = 1500;
const CHECK_MS = 1000;
/** A private chat has the id of its user. A group's or a channel's is negative, or a name. */
const PRIVATE_CHAT = /^[1-9]\d*$/;

const out = new Set<Out>();
/** By bot and chat. */
const listeners = new Map<string, AbortController>();

const chatOf = (config: Config): string =>
  [config['push.telegram.server'], config['push.telegram.token'], config['push.telegram.chatId']].join(' ');
const outIn = (config: Config): Out[] => [...out].filter((one) => chatOf(one.config) === chatOf(config));
const labelOf = ({ choice, label }: Button, config: Config): string => label ?? phrasesOf(config).choices[choice];
const callBot = (config: Config, method: string, json: object): Promise<Outcome> =>
  pushTo(telegram, () => botPost(config, method, json), config);

export const removeButtons = (config: Config, message_id: number): Promise<Outcome> =>
  callBot(config, 'editMessageReplyMarkup', { chat_id: config['push.telegram.chatId'], message_id });

/** Pushes the message, with buttons where it may have any. */
export async function askOnTelegram(asked: Asked, whole: PushMessage): Promise<Outcome> {
  const { config } = asked;
  const message = tidyMessage(whole);
  const isPrivate = PRIVATE_CHAT.test(config['push.telegram.chatId']);
  const buttons = isPrivate && message.hasDetails ? await buttonsFor(asked, message) : [];
  const witness = witnessOf(asked);
  const keys = buttons.map((button) => ({ text: labelOf(button, config), callback_data: button.token }));
  // A phone cuts the labels of options that share a row.
  const inline_keyboard = buttons.some(({ label }) => label) ? keys.map((key) => [key]) : [keys];
  let id: number | undefined;
  const onResult = (result: unknown): void => void (id = (result as Callback['message'])?.message_id);
  const compose = () => {
    const post = telegram.compose(message, config);
    return keys.length ? { ...post, json: { ...post.json, reply_markup: { inline_keyboard } }, onResult } : post;
  };
  const outcome = await pushTo(telegram, compose, config);
  if (id !== undefined) keepOut({ ...asked, id, message, buttons, witness });
  if (outcome.status !== 'ok' || (isPrivate && message.hasDetails)) return outcome;
  return { ...outcome, detail: `${outcome.detail}; buttons need ${isPrivate ? 'push.details' : 'a private chat'}` };
}

async function buttonsFor(asked: Asked, { body }: PushMessage): Promise<Button[]> {
  const { session, request, answers } = asked;
  const mayCome = findAgent(session.agent?.id)?.answer && !request.subagent;
  for (let ms = 0; mayCome && ms < OFFER_MS && !answers.canAnswer(session, request); ms += 50) await sleep(50);
  if (!witnessOf(asked)) return [];
  const isWhole = body.includes(request.detail.text);
  const buttons = answers.buttons(session, request, 'telegram', true);
  return buttons.filter(({ choice }) => choice === 'deny' || (isWhole && choice !== 'review'));
}

function witnessOf({ session, request, answers }: Asked): string | undefined {
  const isOpen = openRequests(session).some(({ id }) => id === request.id);
  return isOpen ? answers.buttons(session, request, 'telegram', false)[0]?.token : undefined;
}

function isStillOpen(one: Out): boolean {
  const config = loadConfig();
  return config['push.answer'] && chatOf(config) === chatOf(one.config) && witnessOf(one) === one.witness;
}

function keepOut(one: Out): void {
  const { config } = one;
  out.add(one);
  rememberMessages([...out].map(({ id }) => id));
  const timer = setInterval(() => {
    if (!out.has(one)) clearInterval(timer);
    else if (!isStillOpen(one)) void close(one, phrasesOf(config).buttonsGone);
  }, CHECK_MS);
  if (listeners.has(chatOf(config))) return;
  const listener = new AbortController();
  listeners.set(chatOf(config), listener);
  void hearPresses(config, (callback) => onPress(config, callback), listener.signal).then(
    (end) => end === 'conflict' && onConflict(one),
  );
}

/** An edit that names no buttons removes them. */
async function close(one: Out, remark: string): Promise<void> {
  const { config, message, session, id } = one;
  if (!out.delete(one)) return;
  if (outIn(config).length === 0) {
    listeners.get(chatOf(config))?.abort();
    listeners.delete(chatOf(config));
  }
  const { json } = telegram.compose({ ...message, body: `${message.body}\n\n${remark}` }, config);
  const outcome = await callBot(config, 'editMessageText', { ...json, message_id: id });
  rememberMessages([...out].map((other) => other.id));
  if (outcome.status === 'failed') logAbout(session, 'push', 'its buttons could not be removed', [outcome]);
}

async function onPress(config: Config, { id, data, from, message }: Callback): Promise<void> {
  const isUsers = [from?.id, message?.chat?.id].every((one) => `${one}` === config['push.telegram.chatId']);
  if (!isUsers) return logEvent({ event: 'answer', note: 'refused: a press on Telegram from another user or chat' });
  const isPressed = ({ token }: Button): boolean => token === data;
  const one = outIn(config).find(({ buttons }) => buttons.some(isPressed));
  const isSent = one && isStillOpen(one) && (await one.answers.press({ token: data! })) === 'sent';
  const { answerSent, requestOver, buttonsGone } = phrasesOf(config);
  const text = isSent ? `${answerSent}: ${labelOf(one.buttons.find(isPressed)!, config)}` : requestOver;
  void callBot(config, 'answerCallbackQuery', { callback_query_id: id, text, show_alert: !isSent });
  if (one) void close(one, isSent ? text : buttonsGone);
  else if (!outIn(config).some((other) => other.id === message!.message_id))
    void removeButtons(config, message!.message_id);
}

function onConflict({ config, session }: Asked): void {
  const { title, body } = phrasesOf(config).botInUse;
  logAbout(session, 'push', 'HTTP 409: another program reads the Telegram bot; give toastbell a bot of its own');
  for (const one of outIn(config)) void close(one, `${title}. ${body}`);
  void call('send', { title, body, cwd: '', bus: busEnv(session.origin.env) });
}
