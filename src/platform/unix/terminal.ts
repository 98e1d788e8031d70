import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../system/errors.ts';

const WRITE_TRIES = 20;

export async function writeToDevice(device: string, text: string): Promise<boolean> {
  // A terminal paused with Ctrl+S would block the write.
  const descriptor = openSync(device, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    // It is also refused for the moment in which the agent draws.
    for (let tries = 0; tries < WRITE_TRIES; tries++, await sleep(5)) {
      if (attempt(() => writeSync(descriptor, text))) return true;
    }
    return false;
  } finally {
    closeSync(descriptor);
  }
}
