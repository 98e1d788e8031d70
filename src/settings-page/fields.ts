// The form, as the configuration schema describes it.
import { schemaOf } from '../config/json-schema.ts';
import { type Config, type SettingKey, settingKeys, settings } from '../config/schema.ts';

export interface Field {
  readonly key: SettingKey;
  readonly control: 'switch' | 'choice' | 'number' | 'text' | 'secret';
  /** As it would be typed. Of a secret, only whether there is one. */
  readonly value: string;
  readonly fallback: string;
  readonly help: string;
  readonly choices: readonly string[];
  /** The choices are only the usual values. */
  readonly takesOthers: boolean;
  readonly minimum: number | undefined;
  readonly maximum: number | undefined;
  readonly isSound: boolean;
}

const soundSchema = settings['sound.approval'].schema;

/** For the schemas that are patterns, and so list nothing. */
const USUAL_VALUES = new Map<unknown, string[]>([
  [soundSchema, ['bell', 'chime', 'soft', 'system', 'none']],
  [settings['install.bellStyle'].schema, ['auto', 'all', 'audible', 'audible,taskbar', 'window,taskbar', 'none']],
]);

export const isSound = (key: SettingKey): boolean => settings[key].schema === soundSchema || key.endsWith('Sound');

const asTyped = (value: unknown): string => (Array.isArray(value) ? value.join(', ') : String(value));

export const listFields = (config: Config): Field[] =>
  settingKeys.map((key) => {
    const { schema, fallback, help, isSecret } = settings[key];
    const { type, enum: allowed, minimum, maximum } = schemaOf(key);
    const choices = allowed?.map(String) ?? USUAL_VALUES.get(schema) ?? [];
    const plain = type === 'boolean' ? 'switch' : typeof fallback === 'number' ? 'number' : 'text';
    return {
      key,
      control: isSecret ? 'secret' : choices.length ? 'choice' : plain,
      value: isSecret && config[key] ? 'set' : asTyped(config[key]),
      fallback: asTyped(fallback),
      help,
      choices,
      takesOthers: !allowed,
      minimum,
      maximum,
      isSound: isSound(key),
    };
  });
