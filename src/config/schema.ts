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
  'sound.approval': silencing(setting(sound, 'bell', 'The sound for an approval request or a question.')),
  'sound.done': silencing(
    setting(sound, 'bell', 'The sound for a finished or failed turn. The send and run commands use it too.'),
  ),
  'sound.volume': silencing(
    setting(
      percentage,
      100,
      "The volume of chime, soft and .wav files, from 0 to 100. It does not affect the terminal's bell.",
    ),
  ),
  language: setting(
    v.picklist(['auto', 'en', 'ko']),
    'auto',
    'The language of notifications and the settings page. auto follows the system.',
  ),
  'privacy.details': setting(
    v.boolean(),
    true,
    "Show the request or the agent's reply in alerts. Turn it off to keep them off the screen.",
  ),
  'answer.enabled': setting(
    v.boolean(),
    true,
    'Let you allow, deny or answer a request from outside the terminal, if the agent supports it.',
  ),
  'island.show': needing(
    'Windows',
    setting(
      v.picklist(['attention', 'always', 'never']),
      'attention',
      'When to show the island at the top of the screen. By default it shows while a session waits or has a result that you have not seen.',
    ),
  ),
  'island.hotkey': needing(
    'Windows',
    setting(
      hotkey,
      'Win+Alt+A',
      "The shortcut that opens the island's list of sessions. Leave it empty for no shortcut.",
    ),
  ),
  'remind.afterSeconds': setting(
    seconds,
    120,
    'Remind you of an unanswered request after this long, and once more later. 0 turns reminders off.',
  ),
  'quiet.whenLooking': silencing(
    setting(v.boolean(), true, "Hold back an alert while you are looking at that session's tab."),
  ),
  'quiet.whenPresenting': needing(
    'Windows',
    setting(
      v.boolean(),
      true,
      'Play no sound and hide the request while you present, are on a call or have Do Not Disturb on.',
    ),
  ),
  'quiet.hours': silencing(setting(hours, '', 'Pause alerts every day between these times, such as 22:00-07:00.')),
  'quiet.projects': silencing(
    setting<string[]>(v.array(v.string()), [], 'Never alert for these projects. Give each by its name or its folder.'),
  ),
  'quiet.minTurnSeconds': silencing(
    setting(seconds, 0, 'Do not notify when a finished turn took less time than this.'),
  ),
  'push.afterSeconds': setting(
    seconds,
    60,
    'Push an alert to your phone if you have not reacted after this long, or at once if the screen is locked. 0 pushes every alert at once.',
  ),
  'push.details': setting(
    v.boolean(),
    false,
    "Include the request or the agent's reply in a push. That text then leaves this computer.",
  ),
  'push.answer': needing(
    'Telegram',
    setting(v.boolean(), false, 'Add buttons to Telegram messages, so that you can answer a request from your phone.'),
  ),
  'push.ntfy.url': secret(
    v.pipe(
      v.string(),
      v.regex(/^$|^https?:\/\/[^\s/]+\/[\w-]\S*$/, 'an https:// or http:// address that ends in a topic'),
    ),
    'The address of your ntfy topic, such as https://ntfy.sh/a-name-nobody-can-guess.',
  ),
  'push.ntfy.token': secret(word, 'The access token for your ntfy topic, if it needs one.'),
  'push.webhook.url': secret(address, 'An address to which each push is posted as JSON.'),
  'push.slack.url': secret(address, 'The address of a Slack incoming webhook.'),
  'push.discord.url': secret(address, 'The address of a Discord webhook.'),
  'push.telegram.token': secret(word, 'The token of your Telegram bot.'),
  'push.telegram.chatId': secret(word, 'The ID of the Telegram chat that the bot writes to.'),
  'push.telegram.server': setting(
    address,
    'https://api.telegram.org',
    'The Telegram Bot API server. Change it only if you run your own.',
  ),
  'push.proxy': secret(address, 'The proxy for pushes. If it is empty, HTTPS_PROXY, HTTP_PROXY and NO_PROXY apply.'),
  'codex.daemon': setting(
    v.boolean(),
    true,
    "Connect to Codex's daemon, so that you can answer Codex from outside its terminal. The name toastbell then appears in the User-Agent of Codex's requests.",
  ),
  'install.hook': needing(
    'Windows',
    setting(
      v.picklist(['inline', 'separate', 'node']),
      'inline',
      "Where the hook runs on Windows: in the agent's PowerShell (inline), in a second one (separate), or in Node without a script (node).",
    ),
  ),
  'install.method': setting(
    v.picklist(['off', 'auto', 'bell', 'osc9', 'osc777']),
    'off',
    "Also turn on Gemini CLI's own terminal notifications, and choose how it sends them.",
  ),
  'install.bellStyle': needing(
    'Windows Terminal',
    setting(bellStyle, 'auto', 'What Windows Terminal does on a bell. This applies to every program that runs in it.'),
  ),
  'install.bellSound': needing(
    'Windows',
    setting(wavFile, '', "The sound of Windows Terminal's bell. If it is empty, toastbell's chime is used."),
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
