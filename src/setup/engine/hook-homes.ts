// Reads a hook's command: which of toastbell's homes it starts. agents/hook-command.ts writes these commands.
import { home } from '../../system/home.ts';
import { isObject } from '../../settings-files/parse.ts';
import { platform } from '../../platform/platform.ts';
import { expandShellHome } from '../../system/paths.ts';

/** The keys of a hook that say what it starts. All others, such as its timeout, are the user's to change. */
export const COMMAND_KEYS = ['command', 'exec', 'args', 'bash', 'powershell', 'shell'];

const SHELL_WORD = /(?<=^|\s)(?:'[^']*'|\\'|"[^"]*"|[^\s'";&|])+/g;
const POWERSHELL_STRING = /(?<=[\s(,])'(?:[^']|''|'\+')*'/g;
const SHELL_SCRIPT = /^(\/.*)\/bin\/hook\.sh$/s;
const WINDOWS_SCRIPT = /^((?:[a-z]:|\\)\\.*)\\bin\\hook\.(?:cjs|ps1)$/is;

const WRITTEN_START = /^(\/bin\/sh (-c )?'|try \{|echo `#)/;
const WRITTEN_END = /(\$PPID .*>\/dev\/null( 2>&1)?|catch \{\}( \})?); exit 0$/s;
export const NODE_LOADER = 'try{require(process.argv[1])}catch{}';
/** For an agent that cannot be given a path. The batch file beside its settings names the home. */
export const BATCH_COMMAND = '.\\toastbell.cmd Stop >nul 2>&1 & exit 0';

const wordsOf = (hook: unknown): string[] =>
  COMMAND_KEYS.flatMap((key) => (isObject(hook) ? hook[key] : [])).filter((word) => typeof word === 'string');

/** People who keep their settings among their dotfiles put ~ or $HOME in place of their own folder. */
function fromShell(word: string): string {
  const text = word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, '$1$2$3');
  return /^(~|"?\$)/.test(word) ? expandShellHome(text) : text;
}

const fromPowerShell = (quoted: string): string =>
  quoted
    .slice(1, -1)
    .replaceAll("$'+'", () => '$')
    .replace(/(['\u2018-\u201B])\1/g, '$1');

export function homesIn(hook: unknown): string[] {
  const homes = wordsOf(hook).flatMap((word) => {
    if (word === BATCH_COMMAND) return platform.windows ? home() : [];
    const [forShell = '', forPowerShell = word] = word.split(' #> ');
    return [
      ...(forShell.match(SHELL_WORD) ?? []).map((path) => SHELL_SCRIPT.exec(fromShell(path))?.[1]),
      ...(forPowerShell.match(POWERSHELL_STRING) ?? []).map((path) => WINDOWS_SCRIPT.exec(fromPowerShell(path))?.[1]),
      WINDOWS_SCRIPT.exec(word)?.[1],
    ].filter((found) => found !== undefined);
  });
  return [...new Set(homes)];
}

/** False for a command that the user has built around toastbell's, which may do more. */
export const isAsWritten = (hook: unknown): boolean =>
  wordsOf(hook).some(
    (word) => [NODE_LOADER, BATCH_COMMAND].includes(word) || (WRITTEN_START.test(word) && WRITTEN_END.test(word)),
  );

/** The homes that any hook in these settings starts. */
export const homesBelow = (value: unknown): string[] =>
  typeof value === 'object' && value ? [...homesIn(value), ...Object.values(value).flatMap(homesBelow)] : [];
