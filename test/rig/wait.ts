import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Polls until `probe` gives something truthy, and returns that. A probe that throws is tried again.
 * The limit is long, as it only ends a test that has already failed.
 */
export async function waitFor<T>(
  probe: () => T | Promise<T>,
  what: string | (() => string),
  { timeout = Number(process.env.TEST_WAIT_MS ?? 60_000), interval = 25 } = {},
): Promise<Exclude<T, false | null | undefined>> {
  const deadline = Date.now() + timeout;
  for (;;) {
    let cause: unknown;
    try {
      const value = await probe();
      if (value) return value as Exclude<T, false | null | undefined>;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) {
      throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}`, { cause });
    }
    await sleep(interval);
  }
}
