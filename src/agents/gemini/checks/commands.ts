// What a hook's command does, as far as reading tells. It is never run.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../../../system/errors.ts';
import { expandShellHome } from '../../../system/paths.ts';

const NOTIFIERS =
  /\b(notify-send|terminal-notifier|display notification|(af|pa|a|pw-)play|canberra-gtk-play|peon-ping|toastbell (send|test)|New-BurntToastNotification|ToastNotificationManager|ShowBalloonTip|SystemSounds|SoundPlayer)\b|::beep\b/i;
/** A hook's stdout never reaches the terminal, so a bell counts only where it is sent there. */
const TERMINAL_BELL = /(\\a|\\0?07|\\x07|tput bel|\](9|777);).*>\s*\/dev\/tty/;
const TELLING_NAME = /\b(notify|notifier|bell|beep|chime|toast)\b/i;

const SCRIPT = /(?<=")[^"]+\.(?:sh|ps1|py|[cm]?js)(?=")|[^\s"']+\.(?:sh|ps1|py|[cm]?js)\b/g;
const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'/g;
const PRINTS_TEXT = /^\s*(tput bel|(echo|printf|Write-Host|Write-Output)\s+(-\w+\s+)*[^-{$\s>|])[^>|]*$/i;

/** "perhaps" rests on the name of a script that cannot be read. */
export function notifies(command: string, cwd: string): 'yes' | 'perhaps' | 'no' {
  const scripts = (command.match(SCRIPT) ?? []).flatMap((path) => readScript(path, cwd) ?? []);
  if ([command, ...scripts].some((code) => NOTIFIERS.test(code) || TERMINAL_BELL.test(code))) return 'yes';
  return scripts.length === 0 && TELLING_NAME.test(command) ? 'perhaps' : 'no';
}

/** Without its comment lines. */
function readScript(path: string, cwd: string): string | undefined {
  const expanded = expandShellHome(path).replace(/^\$\{?(GEMINI|CLAUDE)_PROJECT_DIR\}?/, '.');
  const file = resolve(cwd, expanded);
  const code = attempt(() => (statSync(file).isFile() ? readFileSync(file, 'utf8') : undefined));
  return code?.replace(/^[ \t]*(#|\/\/).*/gm, '');
}

/** Whether it plainly prints something other than the JSON that Gemini expects. */
export function printsText(command: string): boolean {
  const bare = command.replace(QUOTED, (quoted) => (/^.\s*[{$%]/.test(quoted) ? '{' : 'text'));
  const isCaptured = /\$\(|[)}]\s*[>|]/.test(bare);
  return !isCaptured && bare.split(/;|&&|\|\||\n/).some((statement) => PRINTS_TEXT.test(statement));
}
