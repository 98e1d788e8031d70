import type { AlertKind } from '../../message/detail.ts';
import { clip, oneLine, printable } from '../../message/clip.ts';
import { clipBody } from '../../message/command.ts';

export interface PushMessage {
  readonly agent: string;
  readonly project: string;
  readonly state: AlertKind | 'message';
  readonly title: string;
  /** The request or the answer where `hasDetails`, and otherwise a stock sentence, or nothing. */
  readonly body: string;
  readonly hasDetails: boolean;
}

// Together within Telegram's 4,096 characters, and within ntfy's 8,192 bytes even if JSON doubles every one.
const TITLE_BYTES = 250;
const BODY_BYTES = 3500;

export const tidyMessage = (message: PushMessage): PushMessage => ({
  ...message,
  // The chat services refuse an empty text.
  title: clip(oneLine(message.title), TITLE_BYTES) || 'toastbell',
  body: clipBody(printable(message.body).trim(), BODY_BYTES),
});

export const chatText = ({ title, body }: PushMessage): string => (body ? `${title}\n${body}` : title);

/** Cuts before it escapes, so that no cut falls inside an escape. */
export function escapeWithin(text: string, maxLength: number, escape: (text: string) => string): string {
  let escaped = escape(text);
  for (let bytes = Buffer.byteLength(text); escaped.length > maxLength; bytes = Math.floor(bytes * 0.95)) {
    escaped = escape(clipBody(text, bytes));
  }
  return escaped;
}

/** Inline marks and mentions; the colon of a link or an emoji; what starts a heading, a quote or a list. */
const DISCORD_MARKUP = /[\\*_~`|<[\]@]|:(?=\S)|[#>-](?<=^\s*.)|\.(?<=^\s*\d+\.)/gm;

export const escapeDiscord = (text: string): string => text.replace(DISCORD_MARKUP, '\\$&');
