// Usage: [BENCH_ROUNDS=N] npm run bench [suite…]. It fails where an event is lost; a missed target is only reported.
import { availableParallelism, cpus, loadavg, release, totalmem, type } from 'node:os';
import { needs } from '../test/rig/index.ts';
import { dialog } from './dialog.ts';
import { heavy } from './heavy.ts';
import { link } from './link.ts';
import { linux } from './linux.ts';
import { ROUNDS, type Suite } from './measure.ts';
import { pressing } from './press.ts';
import { scale } from './scale.ts';
import { soak } from './soak/index.ts';
import { windows } from './windows/index.ts';
import { island } from './windows/island.ts';

const suites: Record<string, Suite> = {
  ...windows,
  island,
  ...linux,
  press: pressing,
  dialog,
  link,
  heavy,
  scale,
  ...soak,
};

async function runSuite(name: string, suite: Suite): Promise<void> {
  console.log(`\n## ${name}\n`);
  const { skip } = needs(...suite.needs);
  if (skip) return console.log(`Skipped: ${skip}.`);
  const began = performance.now();
  const cleanups: (() => unknown)[] = [];
  try {
    for await (const section of suite.run({ after: (cleanup) => cleanups.push(cleanup) })) console.log(`${section}\n`);
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
  console.log(
    `It took ${Math.round((performance.now() - began) / 1000)} s. Load average at the end: ${loadavg()[0]!.toFixed(1)}.`,
  );
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
const partsOf = (name: string): string[] => Object.keys(suites).filter((part) => `${part}/`.startsWith(`${name}/`));
const unknown = names.find((name) => partsOf(name).length === 0);
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${Object.keys(suites).join(', ')}.`);
  process.exit(2);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}; ${type()} ${release()}.`);
console.log(`Node ${process.versions.node}. ${ROUNDS} rounds after a warm-up, with the contenders taking turns.`);
for (const name of names.flatMap(partsOf)) await runSuite(name, suites[name]!);
