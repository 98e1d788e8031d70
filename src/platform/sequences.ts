// The escape sequences that ask a terminal to notify, and the terminals that do.
import type { TerminalEnv } from './platform.ts';
import { attempt } from '../system/errors.ts';
import { valueAt } from '../settings-files/parse.ts';
import { readSettings } from '../settings-files/settings-file.ts';
import { findTerminals, hasOwnToasts } from './windows/terminals.ts';

export type Method = 'bell' | 'osc9' | 'osc777';

export interface TerminalKind {
  readonly name: string;
  /** The methods that give a notification there. Undefined where that is not known. */
  readonly notifiesOn?: readonly Method[];
}

/** By TERM_PROGRAM or, for those that set none, by TERM. */
const KINDS: Readonly<Record<string, TerminalKind>> = {
  'iTerm.app': { name: 'iTerm2', notifiesOn: ['osc9'] },
  WezTerm: { name: 'WezTerm', notifiesOn: ['osc9', 'osc777'] },
  ghostty: { name: 'Ghostty', notifiesOn: ['osc9', 'osc777'] },
  'xterm-kitty': { name: 'kitty', notifiesOn: ['osc9', 'osc777'] },
  foot: { name: 'foot', notifiesOn: ['osc9', 'osc777'] },
  vscode: { name: 'VS Code', notifiesOn: [] },
  Apple_Terminal: { name: 'Apple Terminal', notifiesOn: [] },
  alacritty: { name: 'Alacritty', notifiesOn: [] },
};

export function identifyTerminal(env: TerminalEnv): TerminalKind {
  // What is outside may have changed since the multiplexer took its variables.
  if (env.TMUX || env.STY) return { name: env.TMUX ? 'tmux' : 'screen' };
  const known = KINDS[env.TERM_PROGRAM ?? ''] ?? KINDS[env.TERM ?? ''];
  if (known || !env.WT_SESSION) return known ?? { name: 'this terminal' };
  return { name: 'Windows Terminal', notifiesOn: allTerminalsToast() ? ['osc777'] : [] };
}

/** Nothing tells which of several Terminals a session is in. */
function allTerminalsToast(): boolean {
  const key = ['profiles', 'defaults', 'compatibility.allowOSC777'];
  const allows = (file: string): boolean => attempt(() => valueAt(readSettings(file, 'terminal'), key)) === true;
  const terminals = findTerminals([]);
  return terminals.length > 0 && terminals.every((found) => hasOwnToasts(found) && allows(found.settingsFile));
}

/** What a method does there, in words. */
export function effectOf(method: Method, { name, notifiesOn }: TerminalKind): string {
  if (method === 'bell') return `rings the bell of ${name}`;
  if (!notifiesOn) return `may or may not notify in ${name}`;
  return notifiesOn.includes(method) ? `shows a notification in ${name}` : `does nothing in ${name}`;
}

const [ESC, BEL] = ['\x1b', '\x07'];

export function sampleSequence(method: Method, env: TerminalEnv): string {
  if (method === 'bell') return BEL;
  const sequence = `${ESC}]${method === 'osc9' ? '9;toastbell: ' : '777;notify;toastbell;'}${method} works here${BEL}`;
  if (env.TMUX) return `${ESC}Ptmux;${sequence.replaceAll(ESC, ESC + ESC)}${ESC}\\`;
  return env.STY ? `${ESC}P${sequence}${ESC}\\` : sequence;
}
