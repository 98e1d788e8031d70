import { homedir } from 'node:os';
import { join } from 'node:path';
import { hookCommand } from '../hook-command.ts';
import type { HookList } from '../shared/hook-list.ts';

export const codexFile = (name: string): string => join(process.env.CODEX_HOME || join(homedir(), '.codex'), name);

// Codex ties the user's trust to an entry's exact content and place. Any change here makes every user trust it again.
const OPTIONS: Readonly<Record<string, object>> = {
  PermissionRequest: { timeout: 10, async: true },
  PreToolUse: { timeout: 10, async: true },
  PostToolUse: { timeout: 10, async: true },
  Interrupt: { timeout: 3 },
  SessionEnd: { timeout: 3 },
};

export const hookList: HookList = {
  owner: 'codex',
  file: () => codexFile('hooks.json'),
  dialect: 'strict',
  events: {
    UserPromptSubmit: undefined,
    PermissionRequest: 'approval',
    PostToolUse: undefined,
    Interrupt: undefined,
    Stop: 'done',
    SessionEnd: undefined,
    PreToolUse: 'question',
  },
  matchers: { PreToolUse: '^request_user_input$' },
  hooks: (call) => [{ type: 'command', command: hookCommand(call), ...(OPTIONS[call.event] ?? { timeout: 10 }) }],
};
