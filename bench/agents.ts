import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoFile } from '../test/rig/index.ts';

type Entry = { command?: string; exec?: string; args?: string[] };

/** The hook that each agent waits for at the end of a turn: its file, its event and a captured payload's folder. */
const DONE_HOOKS = {
  'Claude Code': ['.claude/settings.json', 'Stop', 'claude-code'],
  Codex: ['.codex/hooks.json', 'Stop', 'codex'],
  'Copilot CLI': ['.copilot/hooks/toastbell.json', 'agentStop', 'copilot'],
  'Qwen Code': ['.qwen/settings.json', 'Stop', 'qwen'],
  'Antigravity CLI': ['.gemini/config/hooks.json', 'Stop', 'antigravity'],
} as const;

/** Read from the installed files. `input` gives a finished turn in a project of its own, which names the toast. */
export const doneHooks = (home: string) =>
  Object.entries(DONE_HOOKS).map(([name, [file, event, folder]]) => {
    const settings = JSON.parse(readFileSync(join(home, file), 'utf8'));
    const [group] = (settings.hooks ?? settings.toastbell)[event];
    const captured = readFileSync(repoFile('test/payloads', folder, 'done.json'), 'utf8');
    // The same turn's end would be shown only once.
    const [sessionId = ''] = /[0-9a-f-]{36}/.exec(captured) ?? [];
    const input = (project: string): string =>
      captured.replaceAll('/home/dev/shop"', `/home/dev/${project}"`).replaceAll(sessionId, crypto.randomUUID());
    return { name, entry: (group.hooks?.[0] ?? group) as Entry, input };
  });

let count = 0;
export const newProject = (): string => `project-${++count}-x`;
