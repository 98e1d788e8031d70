// Ten times the input may cost ten times the time and memory at most.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeSandbox, repoFile, type Sandbox, waitFor } from '../test/rig/index.ts';
import type { Scope } from '../test/rig/scope.ts';
import { newProject } from './agents.ts';
import { inProportion, median, type Suite, timeOf } from './measure.ts';
import { peakMb } from './process.ts';
import { table, verdict } from './report.ts';

const ROUNDS = inProportion(5);
type Cost = { ms: number; mb: number };

/** From the hook's start until the notification, and the notifier's peak memory. */
async function eventCost(sandbox: Sandbox, name: string, fields: object): Promise<Cost> {
  const project = newProject();
  const input = JSON.stringify(
    sandbox.payload(name, { ...fields, session_id: project, cwd: `/work/${project}`, timestamp: new Date() }),
  );
  const began = performance.now();
  await timeOf(sandbox.hook(name.startsWith('after') ? 'AfterAgent' : 'Notification', input));
  await waitFor(() => sandbox.notifications().at(-1)?.title?.includes(project), 'the notification', { interval: 1 });
  return { ms: performance.now() - began, mb: peakMb(sandbox.notifierPid()!) };
}

async function commandCost({ run }: Sandbox, ...args: string[]): Promise<Cost> {
  const printPeak = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  const running = run(process.execPath, ['--import', printPeak, repoFile('dist/cli.cjs'), ...args]);
  return { ms: await timeOf(running), mb: Number((await running).stderr) / 1024 };
}

/** Real prose and code, which no limit was tuned to. */
const filler = (bytes: number): string => {
  const text = ['README.md', 'docs/architecture.md', 'src/sessions/advance.ts']
    .map((file) => readFileSync(repoFile(file), 'utf8'))
    .join('\n');
  return text.repeat(Math.ceil(bytes / text.length)).slice(0, bytes);
};

/** Each prepares an input of `times` its small size, and returns the measurement. */
const CASES: Record<string, (sandbox: Sandbox, times: number) => Promise<() => Promise<Cost>>> = {
  'A command of 1 MB': async (sandbox, times) => () =>
    eventCost(sandbox, 'notification-exec', { details: { type: 'exec', command: filler(times << 20) } }),
  'An answer of 1 MB': async (sandbox, times) => () =>
    eventCost(sandbox, 'after-agent-short', { prompt_response: filler(times << 20) }),
  async 'A transcript of 10 MB, all one turn'(sandbox, times) {
    const transcript_path = join(sandbox.root, 'chat.jsonl');
    const line = `${JSON.stringify({ timestamp: new Date(0), type: 'gemini', content: filler(10_000) })}\n`;
    for (let megabytes = 0; megabytes < 10 * times; megabytes++) appendFileSync(transcript_path, line.repeat(100));
    return () => eventCost(sandbox, 'after-agent-short', { transcript_path });
  },
  async '`install`, with 300 Terminal profiles'(sandbox, times) {
    const file = join(sandbox.root, 'terminal.json');
    const list = Array.from({ length: 300 * times }, (_, index) => ({
      name: `host ${index}`,
      guid: `{${crypto.randomUUID()}}`,
      commandline: `ssh host${index}`,
    }));
    return async () => {
      await sandbox.toastbell(['uninstall']);
      writeFileSync(file, JSON.stringify({ profiles: { list } }, null, 4));
      return commandCost(sandbox, 'install', '--terminal-settings', file);
    };
  },
  async '`sessions`, with 15 sessions'(sandbox, times) {
    for (let index = 0; index < 15 * times; index++) await eventCost(sandbox, 'notification-exec', {});
    return () => commandCost(sandbox, 'sessions');
  },
};

async function costOf(scope: Scope, prepare: (typeof CASES)[string], times: number): Promise<Cost> {
  const sandbox = makeSandbox(scope);
  for (const command of ['install', 'test']) await timeOf(sandbox.toastbell([command]));
  const measure = await prepare(sandbox, times);
  const costs: Cost[] = [];
  for (let round = 0; round < ROUNDS; round++) costs.push(await measure());
  await sandbox.endNotifier();
  return { ms: median(costs.map(({ ms }) => ms)), mb: median(costs.map(({ mb }) => mb)) };
}

export const scale: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    const rows: string[][] = [];
    for (const [name, prepare] of Object.entries(CASES)) {
      const [small, large] = [await costOf(scope, prepare, 1), await costOf(scope, prepare, 10)];
      const cell = ({ ms, mb }: Cost): string => `${ms.toFixed(0)} ms, ${mb.toFixed(0)} MB`;
      const ratios = [large.ms / small.ms, large.mb / small.mb];
      rows.push([
        name,
        cell(small),
        cell(large),
        ratios.map((ratio) => ratio.toFixed(1)).join(', '),
        ...verdict(Math.max(...ratios), 10),
      ]);
    }
    yield table(
      'Ten times the input',
      ['Input', 'Time, peak memory', 'At ten times', 'Ratios', 'Target', 'Result'],
      rows,
    );
  },
};
