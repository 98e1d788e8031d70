import { randomInt } from 'node:crypto';

/** The seed of every random test: TEST_SEED, else 1 in CI, else a fresh one, so that each run tries new cases. */
export const seed = Number(process.env.TEST_SEED || (process.env.CI ? 1 : randomInt(2 ** 31)));
if (!Number.isInteger(seed)) throw new Error('TEST_SEED must be a whole number.');

export const howToRepeat = `To repeat this run's random cases, set TEST_SEED=${seed}`;

// The runner prints it once for all the files. A file that is run by itself prints its own.
if (!process.env.TEST_SEED && process.argv[1]?.endsWith('.test.ts')) console.log(howToRepeat);
