import { makeSandbox, type Sandbox, waitFor } from '../test/rig/index.ts';
import { commandIn, startLink } from '../test/rig/link.ts';
import type { Scope } from '../test/rig/scope.ts';
import { startSshServer } from '../test/rig/ssh.ts';
import { approval } from './events.ts';
import { interleave, median, type Suite, timeOf } from './measure.ts';
import { spread, table, verdict } from './report.ts';

const TARGET_MS = 20;

export const link: Suite = {
  needs: ['curl', 'ssh'],
  async *run(scope) {
    const alone = await user(scope);
    const results = await interleave([
      { name: 'No link', measure: () => timeToNotification(alone, alone) },
      { name: 'A link through a local command', measure: await linked(scope, commandIn) },
      {
        name: 'A link through OpenSSH',
        measure: await linked(scope, async (far) => (await startSshServer(far)).command),
      },
    ]);
    const rows = results.map(({ name, samples }, index) => {
      const added = median(samples) - median(results[0]!.samples);
      const judged = index === 0 ? ['', '', ''] : [`${added.toFixed(1)} ms`, ...verdict(added, TARGET_MS, ' ms')];
      return [name, ...spread(samples), ...judged];
    });
    const head = ['Case', 'Median', 'Middle half', 'Added', 'Target', 'Result'];
    yield table("From the hook's start until the desktop has the notification", head, rows);
  },
};

async function user(scope: Scope): Promise<Sandbox> {
  const sandbox = makeSandbox(scope);
  await timeOf(sandbox.toastbell(['install', '--agent', 'gemini']));
  return sandbox;
}

async function linked(scope: Scope, commandTo: (far: Sandbox) => string[] | Promise<string[]>) {
  const [near, far] = [await user(scope), await user(scope)];
  await startLink(near, await commandTo(far)).says(/Linked to/);
  return () => timeToNotification(far, near);
}

async function timeToNotification(agents: Sandbox, desktop: Sandbox): Promise<number> {
  const { body, mark } = approval(agents.project);
  const started = performance.now();
  const hook = timeOf(agents.hook('Notification', body));
  const hasCome = () => desktop.notifications().at(-1)?.body.includes(mark);
  await waitFor(hasCome, `the notification of ${mark}`, { interval: 1 });
  const ms = performance.now() - started;
  await hook;
  return ms;
}
