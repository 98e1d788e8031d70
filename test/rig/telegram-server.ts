// A Telegram bot's server on loopback, with its messages, its buttons and its queue of updates.
import http, { type ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { listen } from './push-server.ts';
import type { Scope } from './scope.ts';

export const USER = 4242;

export async function startTelegram(scope: Scope) {
  const messages: { id: number; text: string; buttons: { text: string; callback_data: string }[] }[] = [];
  /** What the phone flashes after each press. */
  const replies: string[] = [];
  const refusals: number[] = [];
  let updates: { update_id: number; callback_query: object }[] = [];
  let poller: ServerResponse | undefined;
  let [polls, lastUpdate] = [0, 100];

  const succeed = (response: ServerResponse, result: unknown) => response.end(JSON.stringify({ ok: true, result }));
  const refuse = (response: ServerResponse, status: number) => response.writeHead(status).end('{"ok":false}');
  const deliver = () => updates.length && poller && (succeed(poller, updates), (poller = undefined));

  const server = http.createServer(async (request, response) => {
    const json = JSON.parse(await readText(request));
    const method = request.url!.replace('/bot1:SECRET/', '');
    const buttons = json.reply_markup?.inline_keyboard.flat() ?? [];
    if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64)) return refuse(response, 400);
    if (method === 'sendMessage')
      return succeed(response, { message_id: messages.push({ id: messages.length + 1, text: json.text, buttons }) });
    if (method === 'answerCallbackQuery') return succeed(response, replies.push(json.text) > 0);
    if (method !== 'getUpdates') {
      const message = /^editMessage(Text|ReplyMarkup)$/.test(method) && messages[json.message_id - 1];
      if (!message || !json.chat_id) return refuse(response, 400);
      return succeed(response, Object.assign(message, { text: json.text ?? message.text, buttons }));
    }
    polls++;
    if (refusals.length) return refuse(response, refusals.shift()!);
    if (poller) refuse(poller, 409);
    updates = updates.filter(({ update_id }) => update_id >= (json.offset ?? 0));
    poller = response.on('close', () => poller === response && (poller = undefined));
    return deliver();
  });
  const origin = `http://${await listen(scope, server)}`;

  return {
    settings: { 'push.telegram.server': origin, 'push.telegram.token': '1:SECRET', 'push.telegram.chatId': `${USER}` },
    messages,
    replies,
    polls: () => polls,
    isPolled: () => poller !== undefined,
    refusePolls: (...statuses: number[]) => void refusals.push(...statuses),
    press(message_id: number, data: string, { from = USER, chat = USER } = {}) {
      const message = { message_id, chat: { id: chat } };
      updates.push({
        update_id: ++lastUpdate,
        callback_query: { id: `${lastUpdate}`, data, from: { id: from }, message },
      });
      deliver();
    },
  };
}
