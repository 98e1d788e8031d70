// The one description of every setting: its type, default, check and help.
import * as v from 'valibot';
import { PUSH_SERVICES } from './push-services.ts';

export interface Setting<T = unknown> {
  readonly schema: v.GenericSchema<T>;
  readonly fallback: T;
  readonly help: string;
  /** It can silence an alert, so it is not salvaged from a broken file. */
  readonly silences?: true;
  /** It is a credential, which no list or log shows. */
  readonly isSecret?: true;
  /** It has no effect without this, and the page then leaves it out. Windows Terminal also serves WSL. */
  readonly needs?: 'Windows' | 'Windows Terminal' | 'Telegram';
}

export const CONFIG_FORMAT = 1;

const setting = <T>(schema: v.GenericSchema<T>, fallback: NoInfer<T>, help: string): Setting<T> => ({
  schema,
  fallback,
  help,
});

const silencing = <T>(plain: Setting<T>): Setting<T> => ({ ...plain, silences: true });

const needing = <T>(needs: NonNullable<Setting['needs']>, plain: Setting<T>): Setting<T> => ({ ...plain, needs });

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

const DURATION = 'seconds from 0 to 86400, or a duration such as 5m';
const seconds = v.pipe(v.number(), v.minValue(0, DURATION), v.maxValue(86_400, DURATION));
const PERCENTAGE = 'a number from 0 to 100';
const percentage = v.pipe(v.number(PERCENTAGE), v.minValue(0, PERCENTAGE), v.maxValue(100, PERCENTAGE));
const TIME = '([01]?\\d|2[0-3]):[0-5]\\d';
const hours = v.pipe(
  v.string(),
  v.regex(new RegExp(`^$|^${TIME} ?- ?(${TIME}|24:00)$`), 'two times, such as 22:00-07:00'),
);
const address = v.pipe(
  v.string(),
  v.regex(/^$|^https?:\/\/[^\s/]+\S*$/, 'an address that starts with https:// or http://'),
);
const hotkey = v.pipe(
  v.string(),
  v.regex(
    /^$|^(Shift\+)?((Ctrl|Alt|Win)\+)((Ctrl|Alt|Win|Shift)\+)*([A-Z\d]|F([1-9]|1\d|2[0-4])|Space)$/,
    'Ctrl, Alt or Win and a capital letter, a digit, Space or F1 to F24, such as Win+Alt+A',
  ),
);
const word = v.pipe(v.string(), v.regex(/^[!-~]*$/, 'text without spaces'));
const secret = (schema: v.GenericSchema<string>, help: string): Setting<string> => ({
  schema,
  fallback: '',
  help,
  isSecret: true,
});

export const settings = {
  'events.approval': silencing(setting(v.boolean(), true, 'Notify when an agent needs approval.')),
  'events.question': silencing(setting(v.boolean(), true, 'Notify when an agent has a question.')),
  'events.done': silencing(setting(v.boolean(), true, 'Notify when a turn finishes.')),
  'events.failed': silencing(setting(v.boolean(), true, 'Notify when a turn fails.')),
  'sound.approval': silencing(setting(sound, 'bell', 'The sound of a request or a question.')),
  'sound.done': silencing(setting(sound, 'bell', 'The sound of a turn that has ended, and of send and run.')),
  'sound.volume': silencing(
    setting(
      percentage,
      100,
      "The volume of chime, soft and .wav files, from 0 to 100. Not that of the terminal's bell.",
    ),
  ),
  language: setting(v.picklist(['auto', 'en', 'ko']), 'auto', "The language of notifications. auto is the system's."),
  'privacy.details': setting(v.boolean(), true, 'Show the request or the answer. Off keeps them off the screen.'),
  'answer.enabled': setting(
    v.boolean(),
    true,
    'Offer Allow, Deny and options outside the terminal, for agents that take them.',
  ),
  'island.show': needing(
    'Windows',
    setting(
      v.picklist(['attention', 'always', 'never']),
      'attention',
      'When the island shows at the top of the screen. By default, while something waits or a result is unseen.',
    ),
  ),
  'island.hotkey': needing(
    'Windows',
    setting(hotkey, 'Win+Alt+A', "The keys that open the island's list. Empty means none."),
  ),
  'remind.afterSeconds': setting(
    seconds,
    120,
    'Show an open request again after this long, and once more later. 0 is never.',
  ),
  'quiet.whenLooking': silencing(setting(v.boolean(), true, "Hold an alert while you are at that session's tab.")),
  'quiet.whenPresenting': needing(
    'Windows',
    setting(v.boolean(), true, 'No sound and no request while you present, are on a call or have Do Not Disturb on.'),
  ),
  'quiet.hours': silencing(setting(hours, '', 'Pause every day between these times, such as 22:00-07:00.')),
  'quiet.projects': silencing(
    setting<string[]>(v.array(v.string()), [], 'Projects that never alert, by name or folder.'),
  ),
  'quiet.minTurnSeconds': silencing(setting(seconds, 0, 'Say nothing of a finished turn that was shorter than this.')),
  'push.afterSeconds': setting(
    seconds,
    60,
    'Push an alert that is left unattended this long, or at once when locked. 0 is always.',
  ),
  'push.details': setting(v.boolean(), false, 'Include the request or the answer in a push.'),
  'push.answer': needing(
    'Telegram',
    setting(v.boolean(), false, 'Put buttons that answer a request on its Telegram push.'),
  ),
  'push.ntfy.url': secret(
    v.pipe(
      v.string(),
      v.regex(/^$|^https?:\/\/[^\s/]+\/[\w-]\S*$/, 'an https:// or http:// address that ends in a topic'),
    ),
    'An ntfy topic, such as https://ntfy.sh/a-name-nobody-can-guess.',
  ),
  'push.ntfy.token': secret(word, 'An access token, where the ntfy topic needs one.'),
  'push.webhook.url': secret(address, 'An address that gets each push as JSON.'),
  'push.slack.url': secret(address, 'A Slack incoming webhook.'),
  'push.discord.url': secret(address, 'A Discord webhook.'),
  'push.telegram.token': secret(word, "A Telegram bot's token."),
  'push.telegram.chatId': secret(word, 'The Telegram chat that the bot writes to.'),
  'push.telegram.server': setting(address, 'https://api.telegram.org', 'Another Telegram Bot API server.'),
  'push.proxy': secret(address, 'A proxy for pushes. Empty means that of HTTPS_PROXY, HTTP_PROXY and NO_PROXY.'),
  'codex.daemon': setting(
    v.boolean(),
    true,
    "Listen to Codex's daemon. The name toastbell then appears in the User-Agent of Codex's requests.",
  ),
  'install.hook': needing(
    'Windows',
    setting(
      v.picklist(['inline', 'separate', 'node']),
      'inline',
      "How the hook runs on Windows: in the agent's PowerShell, in a second one, or with no script.",
    ),
  ),
  'install.method': setting(
    v.picklist(['off', 'auto', 'bell', 'osc9', 'osc777']),
    'off',
    "Also turn on the agent's own notifications, sent this way.",
  ),
  'install.bellStyle': needing(
    'Windows Terminal',
    setting(bellStyle, 'auto', "What Windows Terminal does on a bell. It is every shell's bell."),
  ),
  'install.bellSound': needing(
    'Windows',
    setting(wavFile, '', "Windows Terminal's bell sound. Empty means toastbell's chime."),
  ),
};

export type SettingKey = keyof typeof settings;
export type Config = { readonly [Key in SettingKey]: (typeof settings)[Key]['fallback'] };

export const settingKeys = Object.keys(settings) as SettingKey[];
export const defaults = Object.fromEntries(settingKeys.map((key) => [key, settings[key].fallback])) as Config;

/** What a setting takes, where `value` is not that. */
export function expectation(key: SettingKey, value: unknown): string | undefined {
  const issue = v.safeParse(settings[key].schema, value).issues?.[0];
  if (!issue) return undefined;
  if (issue.message === PERCENTAGE) return PERCENTAGE;
  const plain = { boolean: 'true or false', number: DURATION, string: 'text', Array: 'a list' }[issue.expected ?? ''];
  if (plain) return plain;
  return issue.kind === 'validation' ? issue.message : issue.expected!.replace(/[()"]/g, '').replaceAll(' | ', ', ');
}

export const hasPushDestination = (config: Config): boolean =>
  Object.values(PUSH_SERVICES).some(({ key }) => config[key]);

/** The server's own path, and the topic. */
export const NTFY_PATH = /^(.*\/)([\w-]{1,64})\/?$/;
