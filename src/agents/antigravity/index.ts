// Built from published reports of its hooks. It has none for approvals, and a failing PreToolUse would deny the tool.
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative } from 'node:path';
import type { Signal } from '../../alert.ts';
import { UserError } from '../../errors.ts';
import { homeFile, isWindows } from '../../home.ts';
import { filesStep } from '../../steps/files-step.ts';
import { readSettings } from '../../steps/settings-file.ts';
import { settingsStep } from '../../steps/settings-step.ts';
import type { Step } from '../../steps/step.ts';
import { systemFile } from '../../windows/win32.ts';
import type { Agent } from '../agent.ts';
import { isOnPath, missingHook, shellHook } from '../hook-command.ts';
import { items, type Payload, text } from '../payload.ts';
import { checkSyntax } from '../shared/syntax.ts';

const id = 'antigravity';
const hooksFile = (): string => join(homedir(), '.gemini', 'config', 'hooks.json');

/** On Windows it runs `cmd /c` in the folder of hooks.json, and any double quote breaks the command. */
const command = (): string =>
  isWindows ? '.\\toastbell.cmd Stop >nul 2>&1 & exit 0' : shellHook(id, 'Stop', 'node').command;

export const antigravity: Agent = {
  id,
  name: 'Antigravity CLI',
  events: { Stop: 'done' },
  afterInstall: 'Restart Antigravity CLI (1.1.10 or later). It reports finished and failed turns, but no approvals.',
  isInstalled: () => isOnPath('agy'),
  translate,
  checks: [() => checkSyntax({ id, name: 'Antigravity CLI', dialect: 'strict' }, hooksFile())],

  steps() {
    const value = { Stop: [{ type: 'command', command: command(), timeout: 10 }] };
    const values = [{ path: ['toastbell'], value, override: 'always' as const }];
    return [
      ...(isWindows ? [batchStep()] : []),
      settingsStep({ owner: id, file: hooksFile(), dialect: 'strict', create: true, values }),
    ];
  },

  installedHook() {
    if (!readSettings(hooksFile(), 'strict')?.toastbell) throw missingHook(hooksFile(), id);
    const [program, flag] = isWindows ? [systemFile('cmd.exe'), '/c'] : ['/bin/sh', '-c'];
    return { program, args: [flag, command()], cwd: dirname(hooksFile()) };
  },

  sample: (_, conversationId, cwd) => ({
    event: 'Stop',
    payload: { conversationId, workspacePaths: [cwd], fullyIdle: true },
  }),
};

function translate(event: string, payload: Payload): Signal | undefined {
  const session = { sessionId: text(payload.conversationId), cwd: text(items(payload.workspacePaths)[0]) };
  if (!session.sessionId || event !== 'Stop') return undefined;
  // Its documentation has the reasons in lower case, and its payloads in capitals.
  const reason = text(payload.terminationReason);
  if (/^user_cancel/i.test(reason)) return { ...session, kind: 'idle' };
  if (/^(error|max_)/i.test(reason))
    return { ...session, kind: 'failed', request: { action: 'say', text: text(payload.error) } };
  return { ...session, kind: payload.fullyIdle === false ? 'working' : 'done' };
}

/** cmd reads a batch file in the console's code page. A path from the file's own folder leaves out the user's name. */
function batchStep(): Step {
  const target = join(dirname(hooksFile()), 'toastbell.cmd');
  const path = relative(dirname(target), homeFile('bin'));
  const bin = `${isAbsolute(path) ? '' : '%~dp0'}${path.replaceAll('%', '%%')}`;
  const step = filesStep({
    owner: id,
    target,
    files: { [target]: `@"${bin}\\node.exe" "${bin}\\hook.cjs" ${id} %1\r\n` },
  });
  return /^[ -~]*$/.test(bin) ? step : { ...step, plan: () => refusePath(path) };
}

function refusePath(path: string): never {
  throw new UserError(
    `A batch file cannot name ${path}, which is not ASCII.`,
    'Set TOASTBELL_HOME to a folder with an ASCII name.',
  );
}
