// What a process keeps. Resident memory hides a slow leak, so the process is asked for its heap after a collection.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoFile, waitFor } from '../../test/rig/index.ts';
import { table } from '../report.ts';

export const HEAP_PROBE = repoFile('bench/soak/heap-probe.cjs');

/** Adds the probe to the installed notifier, as that takes no options from its environment. */
export function plantProbe(toastbellHome: string): void {
  const runtime = readFileSync(join(toastbellHome, 'bin', 'runtime'), 'utf8');
  appendFileSync(join(toastbellHome, 'runtime', runtime, 'dist', 'notifier.cjs'), `\n${readFileSync(HEAP_PROBE)}`);
}

export async function heapMb(toastbellHome: string, pid: number): Promise<number> {
  const file = join(toastbellHome, `heap-${pid}`);
  writeFileSync(`${file}.wanted`, '');
  const bytes = await waitFor(() => Number(readFileSync(file, 'utf8')), `the heap of process ${pid}`);
  rmSync(file);
  return bytes / 2 ** 20;
}

export interface Growth {
  readonly name: string;
  readonly beforeMb: number;
  readonly afterMb: number;
  readonly mostMb: number;
}

/** Fails where one has grown by more than it may. */
export function flatMemoryTable(growths: readonly Growth[]): string {
  const rows = growths.map(({ name, beforeMb, afterMb, mostMb }) => [
    name,
    ...[beforeMb, afterMb, mostMb].map((mb) => `${mb.toFixed(2)} MB`),
  ]);
  const text = table('Memory', ['Of', 'After the warm-up', 'At the end', 'Growth allowed'], rows);
  assert.ok(
    growths.every(({ beforeMb, afterMb, mostMb }) => afterMb - beforeMb <= mostMb),
    `Memory is not flat.\n${text}`,
  );
  return text;
}
