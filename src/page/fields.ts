// The form, as the configuration schema describes it.
import { createHmac, randomBytes } from 'node:crypto';
import { lacksTelegramChat } from '../config/flaws.ts';
import { schemaOf } from '../config/json-schema.ts';
import { joinList } from '../config/meaning.ts';
import { configWarnings } from '../config/problems.ts';
import { configFile, readConfig } from '../config/read.ts';
import { type Config, defaults, type SettingKey, settingKeys, settings } from '../config/schema.ts';
import { platform } from '../platform/platform.ts';
import { isInQuietHours } from '../sessions/quiet.ts';

export interface Field {
  readonly key: SettingKey;
  readonly control: 'switch' | 'choice' | 'text' | 'secret';
  /** As it would be typed. Of a secret, only whether there is one. */
  readonly value: string;
  readonly fallback: string;
  readonly help: string;
  readonly choices: readonly string[];
  /** The choices are only the usual values. */
  readonly takesOthers: boolean;
  readonly isSound: boolean;
}

const soundSchema = settings['sound.approval'].schema;

/** For the schemas that are patterns, and so list nothing. */
const USUAL_VALUES = new Map<unknown, string[]>([
  [soundSchema, ['bell', 'chime', 'soft', 'system', 'none']],
  [settings['install.bellStyle'].schema, ['auto', 'all', 'audible', 'audible,taskbar', 'window,taskbar', 'none']],
]);

export const isSound = (key: SettingKey): boolean => settings[key].schema === soundSchema || key.endsWith('Sound');

const asTyped = (value: unknown): string => (Array.isArray(value) ? joinList(value) : String(value));

export interface Form {
  readonly fields: readonly Field[];
  readonly configWarnings: readonly string[];
  /** Present while the whole file cannot be used. */
  readonly unusableConfig: { readonly line: number | undefined } | undefined;
  readonly lacksTelegramChat: boolean;
  /** Changes with the push settings, and tells nothing about them. */
  readonly pushStamp: string;
  /** The quiet hours, while they are in force. */
  readonly quietHoursNow: string | undefined;
}

export function readForm(): Form {
  const reading = readConfig(configFile(), { remember: true });
  const [{ config }, now] = [reading, new Date()];
  const isQuiet = isInQuietHours(now.getHours() * 60 + now.getMinutes(), config);
  return {
    fields: listFields(config).filter(({ key }) => hasEffect(key, config)),
    // Only those about the file's entries. A chat that is yet to be typed is told of beside its field.
    configWarnings: configWarnings({ ...reading, config: defaults }),
    unusableConfig: reading.unusable && { line: reading.unusable.line },
    lacksTelegramChat: lacksTelegramChat(config),
    pushStamp: stampOf(settingKeys.filter((key) => key.startsWith('push.')).map((key) => config[key])),
    quietHoursNow: isQuiet ? config['quiet.hours'] : undefined,
  };
}

function hasEffect(key: SettingKey, config: Config): boolean {
  const { needs } = settings[key];
  if (needs === 'Telegram') return Boolean(config['push.telegram.token']);
  return !needs || Boolean(platform.windows) || (needs === 'Windows Terminal' && platform.hasWindowsSide());
}

const stampKey = randomBytes(32);
const stampOf = (value: unknown): string => createHmac('sha256', stampKey).update(JSON.stringify(value)).digest('hex');

export const listFields = (config: Config): Field[] =>
  settingKeys.map((key) => {
    const { schema, fallback, help, isSecret } = settings[key];
    const { type, enum: allowed } = schemaOf(key);
    const choices = allowed?.map(String) ?? USUAL_VALUES.get(schema) ?? [];
    const plain = type === 'boolean' ? 'switch' : 'text';
    return {
      key,
      control: isSecret ? 'secret' : choices.length ? 'choice' : plain,
      value: isSecret && config[key] ? 'set' : asTyped(config[key]),
      fallback: asTyped(fallback),
      help,
      choices,
      takesOthers: !allowed,
      isSound: isSound(key),
    };
  });
