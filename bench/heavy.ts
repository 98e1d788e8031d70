// What one heavy event costs the notifier, and the hook of another session that comes just after it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { post } from '../src/transport/post.ts';
import { makeSandbox, type Sandbox, waitFor } from '../test/rig/index.ts';
import type { Scope } from '../test/rig/scope.ts';
import { newProject } from './agents.ts';
import { approval } from './events.ts';
import { interleave, type Suite, timeOf } from './measure.ts';
import { peakMb } from './process.ts';
import { ratioTable, table, verdict } from './report.ts';

const row = (cell: string): string => `|${`${cell}|`.repeat(850)}\n`;

const ANSWERS = {
  'a short answer': 'All tests pass.',
  'a table of 850 columns': row('h') + row('-') + '|x|\n'.repeat(118),
  'a list nested 2,000 deep': `${'- '.repeat(2000)}x`,
  'a line of 100,000 brackets and stars': '[*'.repeat(50_000),
  'an answer of 1 MB': 'The build passes, and `npm test` too.\n'.repeat(28_000),
};

async function started(scope: Scope): Promise<Sandbox> {
  const sandbox = makeSandbox(scope);
  for (const args of [['install', '--agent', 'gemini', 'claude'], ['test']]) await timeOf(sandbox.toastbell(args));
  return sandbox;
}

/** Posts an event as a hook would, and waits until it is shown. */
async function send(sandbox: Sandbox, path: string, payload: object): Promise<void> {
  const [socket = '', proof = ''] = readFileSync(join(sandbox.toastbellHome, 'address'), 'utf8').split('\n');
  const project = newProject();
  const body = JSON.stringify({ ...payload, session_id: project, cwd: `/work/${project}` });
  await post({ socket, proof, pid: 0 }, `/hook/${path}`, body, { greetingMs: 30_000, pid: process.pid });
  await waitFor(() => sandbox.notifications().some(({ title }) => title?.includes(project)), 'the notification');
}

async function behindAnswers(sandbox: Sandbox): Promise<string> {
  const contenders = Object.entries(ANSWERS).map(([name, prompt_response]) => ({
    name: `Behind ${name}`,
    target: 2,
    async measure(): Promise<number> {
      const { body, mark } = approval(sandbox.project);
      const heavy = send(sandbox, 'gemini/AfterAgent', { prompt_response });
      await sleep(2);
      const ms = await timeOf(sandbox.hook('Notification', body));
      await heavy;
      await waitFor(() => sandbox.notifications().some((one) => one.body.includes(mark)), mark);
      return ms;
    },
  }));
  return ratioTable("Another session's hook", await interleave(contenders));
}

/** Events of 25 MB. Gemini sends a file's text before and after, and the diff. */
function largeEdits(): [name: string, path: string, payload: object][] {
  const text = (megabytes: number, mark: string): string => {
    const lines = Array.from(
      { length: (megabytes << 20) / 48 },
      (_, index) => `${mark}const total${index} = "합계" + ${index};`,
    );
    return lines.map((line) => line.padEnd(40)).join('\n');
  };
  const details = {
    type: 'edit',
    fileName: 'a.ts',
    fileDiff: `\n@@\n${text(8.3, '+')}`,
    originalContent: text(8.3, 'a'),
    newContent: text(8.3, 'b'),
  };
  const tool = (tool_name: string, input: object): object => ({
    tool_name,
    tool_input: { file_path: 'a.ts', ...input },
  });
  return [
    ["Gemini CLI's edit", 'gemini/Notification', { details }],
    ["Claude Code's Write", 'claude/PermissionRequest', tool('Write', { content: text(25, '') })],
    [
      "Claude Code's Edit",
      'claude/PermissionRequest',
      tool('Edit', { old_string: text(12.5, 'a'), new_string: text(12.5, 'b') }),
    ],
  ];
}

export const heavy: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    yield await behindAnswers(await started(scope));
    const rows = [];
    for (const [name, path, payload] of largeEdits()) {
      const sandbox = await started(scope);
      const began = performance.now();
      await send(sandbox, path, payload);
      const [ms, peak] = [performance.now() - began, peakMb(sandbox.notifierPid()!)];
      rows.push([name, `${ms.toFixed(0)} ms`, `${peak.toFixed(0)} MB`, ...verdict(peak, 250, ' MB')]);
    }
    yield table('An edit of 25 MB', ['Case', 'Until it is shown', "The notifier's peak", 'Target', 'Result'], rows);
  },
};
