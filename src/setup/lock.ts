// One set-up at a time. Each contender leaves a file with its process in the name, and goes on only if it sees no
// other living one. So the lock of a process that was killed never has to be taken over.
import { AsyncLocalStorage } from 'node:async_hooks';
import { readdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, codeOf, UserError } from '../system/errors.ts';
import { home, homeFile } from '../system/home.ts';
import { makeHome } from '../system/own-home.ts';
import { removePath } from '../system/remove.ts';
import { patiently } from '../settings-files/disk.ts';
import { platform } from '../platform/platform.ts';

const LONGEST_WAIT_MS = 120_000;
const LOCK_NAME = /^toastbell-setup\.(\d+)\.(\d*)\.\d+$/;

const holding = new AsyncLocalStorage<true>();
let turns = 0;

/** An action that holds the lock may call others that ask for it. */
export async function withSetupLock<T>(action: () => T | Promise<T>): Promise<T> {
  if (holding.getStore()) return action();
  const name = `toastbell-setup.${process.pid}.${platform.originOfProcess(process.pid, {}).born ?? ''}.${turns++}`;
  try {
    for (const deadline = performance.now() + LONGEST_WAIT_MS; !takeLock(name); await sleep(10 + Math.random() * 80)) {
      if (performance.now() > deadline)
        throw new UserError('Another toastbell is still changing the set-up.', 'Wait for it to end.');
    }
    return await holding.run(true, action);
  } finally {
    attempt(() => removePath(homeFile(name)));
  }
}

function takeLock(name: string): boolean {
  makeHome();
  const isEntered = patiently('write', home(), () => {
    try {
      return writeFileSync(homeFile(name), '') ?? true;
    } catch (error) {
      // An uninstall has just removed the home.
      if (codeOf(error) === 'ENOENT') return false;
      throw error;
    }
  });
  if (!isEntered) return false;
  if (readdirSync(home()).every((other) => other === name || !isHeld(other))) return makeHome() ?? true;
  removePath(homeFile(name));
  return false;
}

function isHeld(name: string): boolean {
  const [, pid, born] = LOCK_NAME.exec(name) ?? [];
  if (!pid) return false;
  if (born ? platform.isRunning({ pid: Number(pid), born: Number(born) }) : platform.isAlive(Number(pid))) return true;
  attempt(() => removePath(homeFile(name)));
  return false;
}
