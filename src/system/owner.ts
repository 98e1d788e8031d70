// Under `sudo -E`, root has the user's HOME. Whatever it wrote there would be closed to the user.
import { existsSync, statSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname } from 'node:path';
import { attempt } from './errors.ts';
import { home } from './home.ts';

export const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** Where this process is root in another user's home, that user. A home yet to be made is theirs who own its place. */
export function otherOwner(): { uid: number; gid: number } | undefined {
  if (process.geteuid?.() !== 0) return undefined;
  const places = existsSync(home()) ? [home()] : [nearestExisting(home()), homedir()];
  return places.map((place) => attempt(() => statSync(place))).find((stats) => stats?.uid);
}

/** Gives up root for good, if the home is another user's. Call it before anything is written or started. */
export function becomeOwner(): void {
  const owner = otherOwner();
  if (!owner) return;
  // Node tells only of the effective user's account. In a container there may be none.
  process.seteuid!(owner.uid);
  const account = attempt(() => userInfo());
  process.seteuid!(0);
  const gid = account?.gid ?? owner.gid;
  // The user's other groups may be what allows sound.
  if (account) (process as unknown as WithInitgroups).initgroups(account.username, gid);
  else process.setgroups!([]);
  process.setgid!(gid);
  process.setuid!(owner.uid);
}

/** Node's types lack it. */
interface WithInitgroups {
  initgroups(user: string, group: number): void;
}
