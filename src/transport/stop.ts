import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../system/errors.ts';
import { removePath } from '../system/remove.ts';
import { addressFile, readAddress } from './address.ts';
import { post } from './post.ts';
import { isStarting } from './start.ts';
import { platform } from '../platform/platform.ts';

/** Returns once the notifier has exited, and says whether there was one. */
export async function stopNotifier(): Promise<boolean> {
  await until(() => !isStarting());
  const address = readAddress();
  // After a crash the address remains, and its process id may be another program's by now.
  if (!address || (await post(address, '/stop', 'null', { greetingMs: 2000 })).status === 'absent') return false;
  const isGone = (): boolean => !platform.isAlive(address.pid);
  if (await until(isGone)) return true;
  // In this order, so that nobody takes the kill for a crash and starts another.
  removePath(addressFile());
  attempt(() => process.kill(address.pid, 'SIGKILL'));
  await until(isGone);
  return true;
}

async function until(condition: () => boolean): Promise<boolean> {
  for (const deadline = Date.now() + 4000; !condition() && Date.now() < deadline;) await sleep(10);
  return condition();
}
