// The daemon runs the hooks and does not say which terminal shows a thread, so that is found among the processes.
import { type Origin, platform } from '../../platform/platform.ts';
import type { Session } from '../../sessions/session.ts';
import { isSameFile } from '../../system/paths.ts';

/** Codex cuts a longer name short in its title. */
const TITLE_PART = 40;

/** The daemon, its helpers and runs that do without it. On Windows the program's path may stand in quotes. */
const IS_NO_CLIENT = /^(?:"[^"]+"|\S+) +(app-server|exec|e|sandbox)\b| --(no-daemon|codex-run-as)\b/;

/** The terminals that may show this session. `others` are the rest of Codex's sessions. */
export async function findTerminals({ cwd, task }: Session, others: readonly Session[]): Promise<Origin[]> {
  const holdersOf = ({ pid }: Origin): Session[] => others.filter(({ origin }) => origin.pid === pid);
  const clients = (await platform.findInTerminals('codex')).filter(
    ({ origin, commandLine }) =>
      !IS_NO_CLIENT.test(commandLine) && holdersOf(origin).every((holder) => holder.origin.daemon !== undefined),
  );
  const origins = clients
    .filter(({ folder, commandLine }) => isSameFile(folder, cwd) || / (-C|--cd)\b/.test(commandLine))
    .map(({ origin }) => origin);
  if (origins.length < 2) return origins;

  const observe = await platform.observeTerminals(origins, origins);
  const named = preferring(origins, (origin) => task && observe(origin).title?.includes(task.slice(0, TITLE_PART)));
  return preferring(named, (origin) => holdersOf(origin).length === 0);
}

const preferring = (origins: Origin[], fits: (origin: Origin) => unknown): Origin[] =>
  origins.some(fits) ? origins.filter(fits) : origins;
