import { storeSessions as store } from '../rig/stored.ts';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import which from 'which';
import { defer, repoFile, waitFor } from '../rig/index.ts';

export async function startChromium(scope) {
  const browser = await chromium.launch({ executablePath: which.sync('chromium') });
  defer(scope, () => browser.close());
  return browser;
}

export async function startSettings({ scope, env, project }, flags = ['--no-open']) {
  const server = spawn(process.execPath, [repoFile('dist/cli.cjs'), 'settings', ...flags], { env, cwd: project });
  const exited = once(server, 'exit');
  defer(scope, () => (server.kill(), exited));
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
  const [, address] = await waitFor(
    () => /^(http:\S+)\n/.exec(output),
    () => `the address in "${output}"`,
  );
  return { address, exited };
}

const session = (id, project, agent, state, minutes, detail?) => ({
  id: id.repeat(16),
  agent: { id: 'sample', name: agent },
  cwd: `C:\\work\\${project}`,
  project,
  origin: { env: { WINDOWID: id } },
  state,
  since: Date.now() - minutes * 60_000,
  detail,
});

/** Stores four sessions as a notifier does, in windows 1 to 4. */
export function storeSessions({ toastbellHome }, command = 'npm run migrate -- --env staging') {
  const sessions = [
    session('1', 'shop', 'Gemini CLI', 'waiting', 4.2, { action: 'run', text: command }),
    session('2', 'billing-api', 'Claude Code', 'waiting', 0.6, { action: 'edit', text: 'src/invoice.ts' }),
    session('3', 'docs', 'Codex', 'working', 2),
    session('4', 'blog', 'Gemini CLI', 'done', 11, { action: 'answer', text: 'All 12 tests pass.' }),
  ];
  store(toastbellHome, sessions);
}
