import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeSandbox } from '../rig/index.ts';

export const HOOK_FILES = {
  gemini: '.gemini/extensions/toastbell/hooks/hooks.json',
  antigravity: '.gemini/config/hooks.json',
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  copilot: '.copilot/hooks/toastbell.json',
  qwen: '.qwen/settings.json',
};

export const read = (file) => readFileSync(file, 'utf8');

export function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

export function edit(file, change) {
  const settings = existsSync(file) ? JSON.parse(read(file)) : {};
  change(settings);
  write(file, JSON.stringify(settings, null, 2));
}

/** For each event that has any, how many of a file's hooks start toastbell. */
export function hookCounts(file): number[] {
  const { hooks, toastbell } = existsSync(file) ? JSON.parse(read(file)) : {};
  const count = (list) =>
    list.flatMap((item) => item.hooks ?? item).filter((hook) => /bin\/hook\.sh/.test(JSON.stringify(hook))).length;
  return Object.values(hooks ?? toastbell ?? {})
    .map(count)
    .filter(Boolean);
}

export const once = (events: number) => Array(events).fill(1);

/** A sandbox with everything in its usual place below HOME. */
export function makeUser(t) {
  const sandbox = makeSandbox(t);
  const as = (home) => ({ env: { HOME: home, GEMINI_CLI_HOME: '', TOASTBELL_HOME: join(home, 'toastbell') } });
  delete sandbox.env.GEMINI_CLI_HOME;
  const json = async (args, options?) => JSON.parse((await sandbox.toastbell([...args, '--json'], options)).stdout);
  return {
    ...sandbox,
    as,
    json,
    file: (path) => join(sandbox.home, HOOK_FILES[path] ?? path),
    connected: async () => (await json(['status'])).agents,
    findings: async (status, options?) =>
      (await json(['doctor', '--quick'], options)).checks
        .filter((check) => check.status === status)
        .map(({ message }) => message),
  };
}
