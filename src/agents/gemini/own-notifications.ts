// Gemini's own notifications, which toastbell must not double.
import { type Origin, platform, type TerminalEnv } from '../../platform/platform.ts';
import { effectOf, identifyTerminal, type Method } from '../../platform/sequences.ts';
import { fromTitle } from './observe.ts';
import { effectiveSetting } from './settings.ts';

const isOn = (cwd: string): boolean => effectiveSetting('general.enableNotifications', cwd) === true;

/** The sequence that Gemini sends in that terminal. */
function methodIn(env: TerminalEnv, cwd: string): Method {
  const chosen = effectiveSetting('general.notificationMethod', cwd);
  if (chosen === 'bell' || chosen === 'osc9' || chosen === 'osc777') return chosen;
  if (env.TERM_PROGRAM === 'iTerm.app') return 'osc9';
  return env.WT_SESSION || /alacritty|Apple_Terminal|vscode/.test(`${env.TERM_PROGRAM} ${env.TERM}`)
    ? 'bell'
    : 'osc777';
}

export function ownChannel(origin: Origin, cwd: string): 'bell' | 'notification' | undefined {
  if (!isOn(cwd) || isHeadless(origin)) return undefined;
  const method = methodIn(origin.env, cwd);
  if (method === 'bell') return 'bell';
  return identifyTerminal(origin.env).notifiesOn?.includes(method) ? 'notification' : undefined;
}

export function describeOwnNotifications(env: TerminalEnv, cwd: string): string {
  if (!isOn(cwd)) return "Gemini CLI's own notifications are off. toastbell does not need them.";
  const method = methodIn(env, cwd);
  const effect = effectOf(method, identifyTerminal(env));
  return `Gemini CLI's own notifications are on, and each one ${effect}. To try one, run "toastbell test --method ${method}".`;
}

/** `gemini -p` runs hooks too, but neither notifies nor sets a title. */
export function isHeadless({ pid }: Origin): boolean {
  if (pid === undefined) return false;
  const title = platform.windows?.consoleTitle(pid);
  if (title !== undefined) return !fromTitle(title) && !title.includes('Gemini CLI');
  return /(^|\s)(-p|--prompt)(\s|=|$)/.test(platform.argumentsOf(pid) ?? '-p');
}
