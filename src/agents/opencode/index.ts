import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { platform } from '../../platform/platform.ts';
import { filesStep } from '../../setup/engine/files-step.ts';
import { attempt } from '../../system/errors.ts';
import { binFile } from '../../system/home.ts';
import type { Agent } from '../agent.ts';
import { fault, topic } from '../finding.ts';
import { isOnPath, missingHook } from '../hook-command.ts';
import { items, text } from '../payload.ts';
import { SAMPLE } from '../samples.ts';
import { answer } from './answer.ts';
import { hookIn, pluginText, SIGNATURE } from './plugin.ts';
import { translate } from './translate.ts';

const [id, name] = ['opencode', 'OpenCode'];

/** It uses this layout on Windows and macOS too. */
const profileFolder = (): string =>
  process.env.OPENCODE_CONFIG_DIR || join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), id);
const pluginFile = (): string => join(profileFolder(), 'plugins', 'toastbell.js');

/** Only a hook that waits has anything to print. */
const QUIETLY = 'case $2 in *.wait) ;; *) exec >/dev/null ;; esac; exec /bin/sh "$0" "$@" 2>/dev/null';

const hook = (): string[] =>
  platform.windows
    ? [binFile('node.exe'), binFile('hook.cjs'), id]
    : ['/bin/sh', '-c', QUIETLY, binFile('hook.sh'), id];

const hookInPlugin = (): string[] => items(attempt(() => hookIn(readFileSync(pluginFile(), 'utf8')))).map(text);

/** A home that is reached through a link is the same home, so its plugin stays as it is. */
function wantedHook(): string[] {
  const [installed, own] = [hookInPlugin(), hook()];
  const real = (words: string[]): string => words.map((word) => attempt(() => realpathSync(word)) ?? word).join('\n');
  return real(installed) === real(own) ? installed : own;
}

export const opencode: Agent = {
  id,
  name,
  events: {
    prompt: undefined,
    permission: 'approval',
    question: 'question',
    answered: undefined,
    interrupt: undefined,
    done: 'done',
    failed: 'failed',
    end: undefined,
  },
  afterInstall: 'Restart OpenCode if it is running.',
  profileVariable: 'OPENCODE_CONFIG_DIR',
  profileFolder,
  isInstalled: () => isOnPath(id),
  translate,
  answer,
  checks: [
    () =>
      topic(`${id}.hooks-enabled`, `${name} loads plugins.`, [
        /^(1|true)$/i.test(process.env.OPENCODE_PURE ?? '') &&
          fault(`OPENCODE_PURE keeps ${name} from loading toastbell's plugin.`, 'Unset it.'),
      ]),
  ],

  steps() {
    const target = pluginFile();
    return [filesStep({ owner: id, target, files: { [target]: pluginText(wantedHook()) }, signature: SIGNATURE })];
  },

  installedHook(event) {
    const [program, ...args] = hookInPlugin();
    if (!program) throw missingHook(pluginFile(), id);
    return { program, args: [...args, event] };
  },

  sample(kind, sessionId, cwd) {
    if (kind === 'done') return { event: 'done', payload: { sessionId, cwd, answer: SAMPLE.done } };
    const request = { id: 'sample', permission: 'bash', metadata: { command: SAMPLE.approval } };
    return { event: 'permission', payload: { sessionId, cwd, request } };
  },
};
