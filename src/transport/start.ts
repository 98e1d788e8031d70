import { linkSync, readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { attempt, codeOf } from '../system/errors.ts';
import { home, homeFile } from '../system/home.ts';
import { makeHome, requireOwnHome } from '../system/own-home.ts';
import { runtimeToStart } from '../platform/runtime.ts';
import { LONGEST_START_MS } from './protocol.ts';
import { isInherited } from '../platform/variables.ts';
import { platform } from '../platform/platform.ts';

const START_LOCK = 'starting';
/** Every holder's name has this length, so that one overwrites another whole. */
const HOLDER_SIZE = 32;

/** With its start time, as the id of a holder that has died may be another program's by now. */
const holderName = (pid: number): string =>
  `${pid} ${platform.originOfProcess(pid, {}).born ?? ''}`.padEnd(HOLDER_SIZE);

/** Starts the notifier, unless one is starting already. It does not wait. */
export function startNotifier(extraEnv: NodeJS.ProcessEnv = {}): void {
  requireOwnHome();
  if (!takeLock()) return;
  const inherited = Object.entries(process.env).filter(([name]) => isInherited(name));
  const { node, script } = runtimeToStart('notifier.cjs');
  const pid = platform.startDetached(node, script, home(), {
    ...Object.fromEntries(inherited),
    ...extraEnv,
    TOASTBELL_HOME: home(),
  });
  // With "r+", a lock that the notifier has already released is not made again.
  attempt(() => writeFileSync(homeFile(START_LOCK), pid ? holderName(pid) : ''.padEnd(HOLDER_SIZE), { flag: 'r+' }));
}

export const releaseStartLock = (): void => attempt(() => unlinkSync(homeFile(START_LOCK)));

export function isStarting(): boolean {
  const lock = homeFile(START_LOCK);
  const isHeld = (): boolean => {
    const holder = readFileSync(lock, 'utf8');
    const pid = parseInt(holder);
    const isFresh = Math.abs(Date.now() - statSync(lock).mtimeMs) < LONGEST_START_MS;
    return isFresh && pid > 0 && platform.isAlive(pid) && holder === holderName(pid);
  };
  return attempt(isHeld) ?? false;
}

function takeLock(isRetry = false): boolean {
  const draft = homeFile(`${START_LOCK}.${process.pid}`);
  try {
    makeHome();
    // Linked into place, so that nobody sees it empty.
    writeFileSync(draft, holderName(process.pid));
    linkSync(draft, homeFile(START_LOCK));
    return true;
  } catch (error) {
    // On a full disk there can be no lock, and two notifiers are better than none.
    if (codeOf(error) !== 'EEXIST') return true;
    if (isRetry || isStarting()) return false;
    releaseStartLock();
    return takeLock(true);
  } finally {
    attempt(() => unlinkSync(draft));
  }
}
