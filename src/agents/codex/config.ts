import { parse } from 'smol-toml';
import type { TerminalEnv } from '../../platform/platform.ts';
import { attempt } from '../../system/errors.ts';
import { readIfPresent } from '../../system/files.ts';
import { fields, type Payload } from '../payload.ts';
import { codexFile } from './hooks.ts';
import { pathFor } from '../../platform/os.ts';

export const configFile = (): string => codexFile('config.toml');

/** What an administrator enforces. */
export const requirementsFile = (): string =>
  pathFor({
    windows: `${process.env.ProgramData}\\OpenAI\\Codex\\requirements.toml`,
    linux: '/etc/codex/requirements.toml',
  });

/** Undefined where it cannot be read. */
export const readToml = (file: string): Payload | undefined =>
  attempt(() => parse(new TextDecoder().decode(readIfPresent(file))));

/** Codex rings by default, once its terminal says that it has lost the focus. Only Windows Terminal is sure to. */
export function ringsItself({ WT_SESSION, TERM_PROGRAM, TMUX, STY }: TerminalEnv): boolean {
  if (!WT_SESSION || TERM_PROGRAM || TMUX || STY) return false;
  const { notifications = true, notification_method } = fields(readToml(configFile())?.tui);
  return notifications === true && notification_method !== 'osc9';
}
