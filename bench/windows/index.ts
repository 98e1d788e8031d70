import { makeWindows } from '../../test/rig/index.ts';
import { commandTimes } from '../commands.ts';
import type { Suite } from '../measure.ts';
import { coldStart } from './cold-start.ts';
import { hookWait } from './hook-wait.ts';
import { idleCost } from './idle.ts';
import { latency } from './latency.ts';
import { otherWays } from './other-ways.ts';
import { makeUser } from './user.ts';

export const windows: Suite = {
  needs: ['wine'],
  async *run(scope) {
    const user = await makeUser(await makeWindows(scope));
    yield `Under Wine, with ${await user.versions()}.`;
    yield* hookWait(user);
    yield await latency(user);
    yield await coldStart(user);
    yield* otherWays(user);
    await user.startSession();
    const { run, nodeExe } = user.windows;
    yield* commandTimes({ bareNode: () => run(nodeExe, ['-e', '0']), toastbell: user.windows.toastbell });
    yield await idleCost(user);
  },
};
