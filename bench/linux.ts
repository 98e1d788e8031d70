import assert from 'node:assert/strict';
import { makeSandbox, waitFor } from '../test/rig/index.ts';
import type { Env } from '../test/rig/run-program.cjs';
import { approval } from './events.ts';
import { interleave, type Suite, timeOf } from './measure.ts';
import { ratioTable } from './report.ts';

export const linux: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    const sandbox = makeSandbox(scope);
    await timeOf(sandbox.toastbell(['install']));

    const baseline = (command: string): Promise<number> =>
      timeOf(sandbox.hook('Notification', approval(sandbox.project).body, { command }));
    async function hook(env: Env = {}): Promise<number> {
      const { body, mark } = approval(sandbox.project);
      const ms = await timeOf(sandbox.hook('Notification', body, { env }));
      await waitFor(() => sandbox.notifications().at(-1)?.body.includes(mark), `the notification of ${mark}`);
      return ms;
    }

    await hook();
    const notifier = sandbox.notifierPid();
    const results = await interleave([
      { name: "`bash -c 'exit 0'`", measure: () => baseline('exit 0') },
      { name: 'A bare Node start', measure: () => baseline('node -e 0') },
      { name: 'toastbell: sh and curl', measure: () => hook() },
      { name: 'toastbell without curl', measure: () => hook({ PATH: sandbox.bin }) },
    ]);
    assert.equal(sandbox.notifierPid(), notifier, 'The notifier was replaced during the run.');
    yield ratioTable("Gemini's wait", results);
  },
};
