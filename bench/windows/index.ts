import { makeWindows } from '../../test/rig/index.ts';
import { commandTimes } from '../commands.ts';
import { type Sections, sectionsOf, type Suite } from '../measure.ts';
import { claudeTurn } from './claude-turn.ts';
import { clicks } from './clicks.ts';
import { coldStart } from './cold-start.ts';
import { hookWait } from './hook-wait.ts';
import { idleCost } from './idle.ts';
import { latency } from './latency.ts';
import { otherWays } from './other-ways.ts';
import { makeUser, type User } from './user.ts';

function part(measure: (user: User) => Sections, { island = false } = {}): Suite {
  return {
    needs: ['wine'],
    async *run(scope) {
      const user = await makeUser(await makeWindows(scope, { island }));
      yield `Under Wine, with ${await user.versions()}.`;
      yield* sectionsOf(measure(user));
    },
  };
}

async function* commands({ windows: { run, nodeExe, toastbell }, startSession }: User): AsyncIterable<string> {
  await startSession();
  yield* commandTimes({ bareNode: () => run(nodeExe, ['-e', '0']), toastbell });
}

export const windows: Record<string, Suite> = {
  'windows/hooks': part(hookWait),
  'windows/latency': part(latency),
  'windows/cold-start': part(coldStart),
  'windows/clicks': clicks,
  'windows/claude-turn': claudeTurn,
  'windows/other-ways': part(otherWays),
  'windows/commands': part(commands),
  'windows/rest': part(idleCost, { island: true }),
};
