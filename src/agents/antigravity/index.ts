// Built from published reports of its hooks. It has none for approvals, and a failing PreToolUse would deny the tool.
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative } from 'node:path';
import type { AgentEvent } from '../../sessions/event.ts';
import { UserError } from '../../system/errors.ts';
import { homeFile } from '../../system/home.ts';
import { filesStep } from '../../setup/engine/files-step.ts';
import { BATCH_COMMAND } from '../../setup/engine/hook-homes.ts';
import type { Step } from '../../setup/engine/step.ts';
import { systemFile } from '../../platform/windows/win32.ts';
import type { Agent } from '../agent.ts';
import { isOnPath, shellCommand, unixHomes, windowsHomes } from '../hook-command.ts';
import { items, type Payload, text } from '../payload.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { platform } from '../../platform/platform.ts';

const id = 'antigravity';
const hooksFile = (): string => join(homedir(), '.gemini', 'config', 'hooks.json');

const setup = hookSetup({
  owner: id,
  file: hooksFile,
  dialect: 'strict',
  key: 'toastbell',
  isFlat: true,
  events: { Stop: 'done' },
  // On Windows it runs `cmd /c` in the folder of hooks.json, and any double quote breaks the command.
  hooks: (call) =>
    [unixHomes(call).length > 0 && shellCommand(call), windowsHomes(call).length > 0 && BATCH_COMMAND].flatMap(
      (command) => (command ? { type: 'command', command, timeout: 10 } : []),
    ),
  invocation({ command }) {
    const [program, flag] = platform.windows ? [systemFile('cmd.exe'), '/c'] : ['/bin/sh', '-c'];
    return { program, args: [flag, text(command)], cwd: dirname(hooksFile()) };
  },
});

export const antigravity: Agent = {
  id,
  name: 'Antigravity CLI',
  ...setup,
  profileVariable: platform.windows ? 'USERPROFILE' : 'HOME',
  profileFolder: homedir,
  afterInstall: 'Restart Antigravity CLI (1.1.10 or later). It reports finished and failed turns, but no approvals.',
  isInstalled: () => isOnPath('agy'),
  translate,
  checks: [() => checkSyntax({ id, name: 'Antigravity CLI', dialect: 'strict' }, hooksFile())],

  steps: (choices) => [...(platform.windows ? [batchStep()] : []), ...setup.steps(choices)],

  sample: (_, conversationId, cwd) => ({
    event: 'Stop',
    payload: { conversationId, workspacePaths: [cwd], fullyIdle: true },
  }),
};

function translate(event: string, payload: Payload): AgentEvent | undefined {
  const session = { sessionId: text(payload.conversationId), cwd: text(items(payload.workspacePaths)[0]) };
  if (!session.sessionId || event !== 'Stop') return undefined;
  // Its documentation has the reasons in lower case, and its payloads in capitals.
  const reason = text(payload.terminationReason);
  if (/^user_cancel/i.test(reason)) return { ...session, kind: 'interrupt' };
  if (/^(error|max_)/i.test(reason))
    return { ...session, kind: 'failed', detail: { action: 'say', text: text(payload.error) } };
  return { ...session, kind: 'done', hold: payload.fullyIdle === false ? 'agents' : undefined };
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
