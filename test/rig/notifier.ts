import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from './wait.ts';

/** The pid in a toastbell home's `address` file, whose lines are the socket or pipe, the proof and the pid. */
export function notifierPid(toastbellHome: string): number | undefined {
  const file = join(toastbellHome, 'address');
  return (existsSync(file) && Number(readFileSync(file, 'utf8').split('\n')[2])) || undefined;
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // An orphan stays a zombie in a container whose first process reaps none.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Kills it, as a crash does. With `isForGood` its address goes first, so that no waiting hook or island starts another. */
export async function endNotifier(toastbellHome: string, { isForGood = false } = {}): Promise<void> {
  // One that is just starting would take the place of the one that is ended.
  await waitFor(() => !existsSync(join(toastbellHome, 'starting')), 'a start', { timeout: 5000 }).catch(() => {});
  const pid = notifierPid(toastbellHome);
  // A test that stands in for the notifier writes its own pid there.
  if (!pid || pid === process.pid || !isRunning(pid)) return;
  if (isForGood) rmSync(join(toastbellHome, 'address'), { force: true });
  process.kill(pid, 'SIGKILL');
  await waitFor(() => !isRunning(pid), 'the notifier to end');
}
