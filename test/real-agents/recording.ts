// A recording's first line is what its scenario expected. The others are the notifier's trace.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export const readLines = (file: string) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

export function saveRecording(file: string, head: object, trace: string, scratch: string): void {
  const latest = new Map();
  const entries = readLines(trace).filter(({ key, at, observation }) => {
    if (!observation) return true;
    // These grow with the time alone.
    const { idleMs, stateMs: _, toolEndMs: _tool, subagentMs: _subagent, ...rest } = observation;
    const [shown, inputAt] = [JSON.stringify(rest), idleMs === undefined ? 0 : at - idleMs];
    const before = latest.get(key);
    if (before?.shown === shown && Math.abs(before.inputAt - inputAt) < 100) return false;
    return latest.set(key, { shown, inputAt });
  });
  const lines = [head, ...entries].map((entry) => `${JSON.stringify(entry)}\n`).join('');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, lines.replaceAll(`${scratch}/home`, '/home/dev').replaceAll(scratch, '/home/dev'));
}
