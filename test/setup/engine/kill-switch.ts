// Import this first: libraries keep the functions that `fs` has when they load.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const writers = ['mkdir', 'open', 'rename', 'rm', 'rmdir', 'truncate', 'unlink', 'write', 'writeFile'];
let writesLeft = Infinity;

for (const name of writers.map((writer) => `${writer}Sync`)) {
  const original = fs[name];
  fs[name] = (...args) => {
    const isRead = name === 'openSync' && args[1] === 'r';
    if (!isRead && writesLeft-- <= 0) throw new Error('killed');
    return original(...args);
  };
}
syncBuiltinESMExports();

/** Lets `action` make so many writes and none after, not even to clean up. Returns whether that cut it short. */
export function killedAfter(writes, action) {
  writesLeft = writes;
  try {
    action();
  } catch (error) {
    if (writesLeft >= 0) throw error;
  }
  const wasKilled = writesLeft < 0;
  writesLeft = Infinity;
  return wasKilled;
}
