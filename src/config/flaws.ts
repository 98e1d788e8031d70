// Values of the right form that can never work.
import { attempt } from '../system/errors.ts';
import { type Config, NTFY_PATH, type SettingKey } from './schema.ts';
import { platform } from '../platform/platform.ts';

export interface Flaw {
  readonly kind: 'control' | 'encoding' | 'noPause' | 'noSound' | 'host' | 'topic';
  /** To follow the setting's name. It never quotes an address, which may be a secret. */
  readonly cause: string;
}

const flaw = (kind: Flaw['kind'], cause: string): Flaw => ({ kind, cause });

export const flawOf = (key: SettingKey, value: unknown): Flaw | undefined =>
  [value]
    .flat()
    .map((item) => (typeof item === 'string' ? flawOfText(key, item) : undefined))
    .find(Boolean);

function flawOfText(key: SettingKey, text: string): Flaw | undefined {
  if (/[\b\t\n\f\r]/.test(text)) {
    return flaw(
      'control',
      'holds a tab or a line break, because that is what \\t and \\n mean in JSON: double each backslash, or write /',
    );
  }
  if (text.includes('\uFFFD'))
    return flaw('encoding', 'holds a letter that is not saved as UTF-8: save the file as UTF-8');
  if (key === 'quiet.hours' && text) {
    const [from, to] = text.split('-').map((time) => Number(time.replace(':', '')));
    if (from === to)
      return flaw('noPause', 'starts and ends at the same time, so it never pauses: all day is 00:00-24:00');
  }
  const sound = key.startsWith('sound.') && /^system:([\w.-]+)$/.exec(text)?.[1];
  if (sound && platform.lacksSystemSound(sound))
    return flaw('noSound', `names a sound that this system does not have, ${sound}`);
  return key.startsWith('push.') && /^https?:\/\//.test(text) ? flawOfAddress(key, text) : undefined;
}

function flawOfAddress(key: SettingKey, address: string): Flaw | undefined {
  const url = attempt(() => new URL(address));
  if (!url || url.port === '0') return flaw('host', 'has an invalid host or port: a port is a number from 1 to 65535');
  if (key !== 'push.ntfy.url' || NTFY_PATH.test(url.pathname)) return undefined;
  return flaw('topic', 'must end in a topic of 1 to 64 letters, digits, "-" and "_"');
}

/** Never a reason to refuse a value, as one of the two has to be set first. */
export const lacksTelegramChat = (config: Config): boolean =>
  Boolean(config['push.telegram.token']) && !config['push.telegram.chatId'];

export const missingPartners = (config: Config): string[] =>
  lacksTelegramChat(config) ? ['push.telegram.token has no effect until push.telegram.chatId is set'] : [];
