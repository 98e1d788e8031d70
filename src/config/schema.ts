// The one description of every setting: its type, default, check and help.
import * as v from 'valibot';

export interface Setting<T = unknown> {
  readonly schema: v.GenericSchema<T>;
  readonly fallback: T;
  readonly help: string;
}

const setting = <T>(schema: v.GenericSchema<T>, fallback: NoInfer<T>, help: string): Setting<T> => ({
  schema,
  fallback,
  help,
});

export const HOOK_FORMS = ['inline', 'separate', 'node'] as const;
export const METHODS = ['auto', 'bell', 'osc9', 'osc777'] as const;

const BELL_FLAG = '(audible|window|taskbar|notification)';
const bellStyle = v.pipe(
  v.string(),
  v.regex(
    new RegExp(`^(auto|all|none|${BELL_FLAG}(,${BELL_FLAG})*)$`),
    'auto, all, none, or any of audible, window, taskbar and notification, joined by commas',
  ),
);
const wavFile = v.pipe(v.string(), v.regex(/^$|\.[wW][aA][vV]$/, 'the path of a .wav file'));

export const settings = {
  'install.hook': setting(
    v.picklist(HOOK_FORMS),
    'inline',
    "How the hook runs on Windows: in the agent's PowerShell, in a second one, or with no script.",
  ),
  'install.method': setting(
    v.picklist(['off', ...METHODS]),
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
  return issue.kind === 'validation' ? issue.message : issue.expected!.replace(/[()"]/g, '').replaceAll(' | ', ', ');
}
