// The one description of every setting: its type, default, check and help.
import * as v from 'valibot';

export interface Setting<T = unknown> {
  readonly schema: v.GenericSchema<T>;
  readonly fallback: T;
  readonly help: string;
  /** It can silence an alert, so it is not taken from a file that is broken. */
  readonly silences?: true;
}

export const CONFIG_FORMAT = 1;

const setting = <T>(schema: v.GenericSchema<T>, fallback: NoInfer<T>, help: string): Setting<T> => ({
  schema,
  fallback,
  help,
});

const silencing = <T>(plain: Setting<T>): Setting<T> => ({ ...plain, silences: true });

const BELL_FLAG = '(audible|window|taskbar|notification)';
const bellStyle = v.pipe(
  v.string(),
  v.regex(
    new RegExp(`^(auto|all|none|${BELL_FLAG}(,${BELL_FLAG})*)$`),
    'auto, all, none, or any of audible, window, taskbar and notification, joined by commas',
  ),
);
const wavFile = v.pipe(v.string(), v.regex(/^$|\.[wW][aA][vV]$/, 'the path of a .wav file'));

const sound = v.pipe(
  v.string(),
  v.regex(
    /^(bell|none|chime|soft|system(:[\w.-]+)?)$|\.[wW][aA][vV]$/,
    'bell, none, chime, soft, system, system:NAME or the path of a .wav file',
  ),
);

export const settings = {
  'events.approval': silencing(setting(v.boolean(), true, 'Notify when an agent needs approval.')),
  'events.question': silencing(setting(v.boolean(), true, 'Notify when an agent has a question.')),
  'events.done': silencing(setting(v.boolean(), true, 'Notify when a turn finishes.')),
  'events.failed': silencing(setting(v.boolean(), true, 'Notify when a turn fails.')),
  'sound.approval': silencing(setting(sound, 'bell', 'The sound of a request or a question.')),
  'sound.done': silencing(setting(sound, 'bell', 'The sound of a turn that has ended, and of send and run.')),
  language: setting(v.picklist(['auto', 'en', 'ko']), 'auto', "The language of notifications. auto is the system's."),
  'install.hook': setting(
    v.picklist(['inline', 'separate', 'node']),
    'inline',
    "How the hook runs on Windows: in the agent's PowerShell, in a second one, or with no script.",
  ),
  'install.method': setting(
    v.picklist(['off', 'auto', 'bell', 'osc9', 'osc777']),
    'off',
    "Also turn on the agent's own notifications, sent this way.",
  ),
  'install.bellStyle': setting(bellStyle, 'auto', "What Windows Terminal does on a bell. It is every shell's bell."),
  'install.bellSound': setting(wavFile, '', "Windows Terminal's bell sound. Empty means toastbell's chime."),
};

export type SettingKey = keyof typeof settings;
export type Config = { readonly [Key in SettingKey]: (typeof settings)[Key]['fallback'] };

export const settingKeys = Object.keys(settings) as SettingKey[];
export const defaults = Object.fromEntries(settingKeys.map((key) => [key, settings[key].fallback])) as Config;

/** What a setting takes, where `value` is not that. */
export function expectation(key: SettingKey, value: unknown): string | undefined {
  const issue = v.safeParse(settings[key].schema, value).issues?.[0];
  if (!issue) return undefined;
  if (issue.expected === 'boolean') return 'true or false';
  return issue.kind === 'validation' ? issue.message : issue.expected!.replace(/[()"]/g, '').replaceAll(' | ', ', ');
}
