// What each service is sent.
import { randomUUID } from 'node:crypto';
import { type Config, defaults, NTFY_PATH } from '../../config/schema.ts';
import { UserError } from '../../system/errors.ts';
import { escapeMarkup } from '../../message/markup.ts';
import { parseAddress } from './address.ts';
import type { Destination } from './deliver.ts';
import { chatText, escapeDiscord, escapeWithin, type PushMessage } from './message.ts';
import type { Post } from './post.ts';
import { PUSH_SERVICES } from '../../config/push-services.ts';

export interface Service extends Destination {
  readonly name: string;
  /** Throws a UserError where the settings will not do. */
  compose(message: PushMessage, config: Config): Post;
}

const NTFY_DAILY_LIMIT = 42908;

const ntfy: Service = {
  ...PUSH_SERVICES.ntfy,
  advise({ status, code }) {
    if (code === NTFY_DAILY_LIMIT) return "today's message limit is used up";
    return status === 401 || status === 403 ? 'check push.ntfy.token, or the password in push.ntfy.url' : undefined;
  },
  compose({ title, body, state }, config) {
    const url = parseAddress(config[this.key], this.key);
    const [, root, topic] = NTFY_PATH.exec(url.pathname) ?? [];
    if (!root) throw new UserError(`${this.key} must end in a topic of 1 to 64 letters, digits, "-" and "_"`);
    // The JSON form, as headers take neither Unicode nor a path such as C:\new.
    url.pathname = root;
    const priority = state === 'approval' || state === 'question' ? 4 : 3;
    // ntfy shows "triggered" for an empty message.
    const words = body ? { title, message: body } : { message: title };
    return { url, token: config['push.ntfy.token'], json: { topic, ...words, priority } };
  },
};

const webhook: Service = {
  ...PUSH_SERVICES.webhook,
  compose({ agent, project, state, title, body, hasDetails }, config) {
    const stamp = { version: 1, id: randomUUID(), time: new Date().toISOString() };
    const json = { ...stamp, agent, project, state, title, body, hasDetails };
    return { url: parseAddress(config[this.key], this.key), json };
  },
};

const slack: Service = {
  ...PUSH_SERVICES.slack,
  compose(message, config) {
    const text = escapeWithin(chatText(message), 3000, escapeMarkup);
    const blocks = [{ type: 'section', text: { type: 'plain_text', text, emoji: false } }];
    const json = { text, blocks, mrkdwn: false, unfurl_links: false, unfurl_media: false };
    return { url: parseAddress(config[this.key], this.key), json };
  },
};

const DISCORD_NO_PREVIEWS = 4;

const discord: Service = {
  ...PUSH_SERVICES.discord,
  // Discord blocks those who keep calling a deleted webhook.
  goneStatus: 404,
  compose(message, config) {
    const url = parseAddress(config[this.key], this.key);
    // Without it Discord also reports success for a message that it drops.
    url.searchParams.set('wait', 'true');
    const content = escapeWithin(chatText(message), 2000, escapeDiscord);
    return { url, json: { content, allowed_mentions: { parse: [] }, flags: DISCORD_NO_PREVIEWS } };
  },
};

/** A call of one of the Bot API's methods. */
export function botPost(config: Config, method: string, json: object): Post {
  const server = 'push.telegram.server';
  const url = parseAddress(config[server] || defaults[server], server);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/bot${config['push.telegram.token']}/${method}`;
  return { url, json };
}

export const telegram: Service = {
  ...PUSH_SERVICES.telegram,
  advise: ({ status }) =>
    status === 400 || status === 403 ? 'check push.telegram.chatId, and write to the bot once in that chat' : undefined,
  compose(message, config) {
    const chat_id = config['push.telegram.chatId'];
    if (!chat_id) throw new UserError('push.telegram.chatId is not set');
    const text = chatText(message);
    // Telegram makes a mention of any @name, except in code.
    const entities = /@\w/.test(text) ? [{ type: 'code', offset: 0, length: text.length }] : undefined;
    return botPost(config, 'sendMessage', { chat_id, text, entities, link_preview_options: { is_disabled: true } });
  },
};

export const services: readonly Service[] = [ntfy, webhook, slack, discord, telegram];
