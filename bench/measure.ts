import assert from 'node:assert/strict';
import type { needs } from '../test/rig/index.ts';
import type { Result } from '../test/rig/run-program.cjs';
import type { Scope } from '../test/rig/scope.ts';

const FULL_ROUNDS = 25;
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? FULL_ROUNDS);

/** Another count of rounds, which shrinks as BENCH_ROUNDS does. */
export const inProportion = (count: number): number => Math.ceil((count * ROUNDS) / FULL_ROUNDS);

const WARM_UP_ROUNDS = inProportion(2);

export interface Suite {
  readonly needs: Parameters<typeof needs>;
  /** Gives sections of Markdown as they are measured. */
  run(scope: Scope): AsyncIterable<string>;
}

export type Sections = AsyncIterable<string> | Promise<string>;

export const sectionsOf = (sections: Sections) => (sections instanceof Promise ? [sections] : sections);

export interface Contender<Sample = number> {
  readonly name: string;
  /** One sample. It throws unless the work was really done, since a broken hook is fast. */
  measure(): Promise<Sample>;
}

/** Each contender with its samples. They take turns, in a rotating order, so that a busy spell slows all alike. */
export async function interleave<C extends Contender<unknown>>(contenders: readonly C[]) {
  type Sample = Awaited<ReturnType<C['measure']>>;
  const results = contenders.map((contender) => ({ ...contender, samples: [] as Sample[] }));
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    const first = round % results.length;
    for (const result of [...results.slice(first), ...results.slice(0, first)]) {
      const sample = (await result.measure()) as Sample;
      if (round >= WARM_UP_ROUNDS) result.samples.push(sample);
    }
  }
  return results;
}

export const quantile = (samples: readonly number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.round(share * (samples.length - 1))]!;

export const median = (samples: readonly number[]): number => quantile(samples, 0.5);

/** The time until a program's pipes closed, provided that it succeeded. */
export async function timeOf(running: Promise<Result>): Promise<number> {
  const { code, stdout, stderr, ms } = await running;
  assert.equal(code, 0, `A program exited with ${code}:\n${stdout}${stderr}`);
  return ms;
}
