import { lstatSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../system/errors.ts';
import type { Finding } from '../../agents/finding.ts';
import { home } from '../../system/home.ts';
import { nearestExisting } from '../../system/owner.ts';
import { quoteForSh } from '../../system/sh.ts';

/** Only root can give a file away, so there is no repair. */
export function checkRootFiles(): Finding[] {
  const uid = process.getuid?.();
  if (!uid) return [];
  // Root may also have made a folder on the way to the home.
  const nearest = nearestExisting(home());
  const isInTheWay = nearest.startsWith(`${homedir()}/`) && lstatSync(nearest).uid === 0;
  const paths = isInTheWay ? [nearest] : ownedByRoot(home());
  if (paths.length === 0) return [];
  const message = `Root owns ${paths.join(', ')}, which toastbell must be able to change.`;
  const fix = `Run: sudo chown -Rh ${uid}:${process.getgid!()} ${paths.map(quoteForSh).join(' ')}`;
  return [{ id: 'home-owner', status: 'fault', message, fix }];
}

/** The topmost such paths. Links are not followed. */
function ownedByRoot(path: string): string[] {
  const stats = attempt(() => lstatSync(path));
  if (stats?.uid === 0) return [path];
  const names = stats?.isDirectory() ? attempt(() => readdirSync(path)) : undefined;
  return names?.flatMap((name) => ownedByRoot(join(path, name))) ?? [];
}
