// The programs besides tmux that can be told to show a pane.
import { messageOf } from '../../system/errors.ts';
import { runProgram } from '../../system/programs.ts';
import type { Host } from '../linux/host.ts';
import type { TerminalEnv } from '../variables.ts';

export interface PaneProgram {
  readonly name: string;
  /** Whether a pane that it has selected is sure to be seen only once something else has raised the window. */
  readonly needsRaising?: true;
  /** The pane's number, where the variables are this program's. */
  paneIn(env: TerminalEnv): string | undefined;
  select(pane: string, env: NodeJS.ProcessEnv): Promise<unknown>;
}

const zellij: PaneProgram = {
  name: 'zellij',
  paneIn: (env) => env.ZELLIJ_SESSION_NAME && env.ZELLIJ_PANE_ID,
  async select(pane, env) {
    const args = [`--session=${env.ZELLIJ_SESSION_NAME}`, 'action', 'focus-pane-id', pane];
    await runProgram('zellij', args, undefined, { env }).catch((error: unknown) => {
      if (messageOf(error).includes('focus-pane-id')) throw new Error('this zellij cannot select a pane: update it');
      if (!messageOf(error).includes('already focused')) throw error;
    });
  },
};

const wezterm: PaneProgram = {
  name: 'wezterm',
  needsRaising: true,
  paneIn: (env) => (env.TERM_PROGRAM === 'WezTerm' ? env.WEZTERM_UNIX_SOCKET && env.WEZTERM_PANE : undefined),
  select: (pane, env) =>
    runProgram('wezterm', ['cli', '--no-auto-start', 'activate-pane', '--pane-id', pane], undefined, { env }),
};

const kitty: PaneProgram = {
  name: 'kitty',
  paneIn: (env) => (env.TERM === 'xterm-kitty' ? env.KITTY_WINDOW_ID : undefined),
  async select(pane, env) {
    if (!env.KITTY_LISTEN_ON) {
      throw new Error('kitty needs "allow_remote_control socket-only" and "listen_on" in kitty.conf to select a pane');
    }
    const args = ['@', `--to=${env.KITTY_LISTEN_ON}`, 'focus-window', `--match=id:${pane}`];
    await runProgram('kitty', args, undefined, { env });
  },
};

/** Variables are inherited, so the host overrules them where it is known. zellij is first, as it runs in the others. */
export function findPane(env: TerminalEnv, host: Host | undefined): { program: PaneProgram; id: string } | undefined {
  return [zellij, wezterm, kitty]
    .filter(({ name }) => host?.name.includes(name) ?? true)
    .map((program) => ({ program, id: program.paneIn(env) ?? '' }))
    .find(({ id }) => /^\d+$/.test(id));
}
