import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { say, shell, startGemini } from '../rig/gemini.ts';
import type { Sandbox } from '../rig/sandbox.ts';
import { waitFor } from '../rig/wait.ts';
import type { Windows } from '../rig/windows.ts';

interface Screen {
  /** The title of each toast so far, and how many have been withdrawn. */
  titles(): string[];
  withdrawn(): number;
  /** The address of a webhook that the notifier can reach, and the bodies that it has got. */
  readonly webhook: string;
  pushes(): Record<string, unknown>[];
}

/** Two real Gemini sessions: one is ignored and then approved, the other declined. `slowCommand` outlasts the test. */
export async function followTwoSessions(
  host: Sandbox | Windows,
  secondProject: string,
  slowCommand: string,
  screen: Screen,
): Promise<void> {
  await host.toastbell(['install']);
  const set = (key: string, value: string) => host.toastbell(['config', 'set', key, value]);
  await set('push.webhook.url', screen.webhook);
  const replies = [shell(slowCommand), say('All done.')];
  const [shop, blog] = await Promise.all([
    startGemini(host, { replies }),
    startGemini(host, { replies, project: secondProject }),
  ]);
  const boardIs = (expected: string) => {
    let rows = '';
    const read = async () => {
      const listed: Record<string, string>[] = JSON.parse((await host.toastbell(['sessions', '--json'])).stdout);
      return (rows = listed
        .map(({ project, state, request }) => `${project} ${state} ${request}`.trim())
        .toSorted()
        .join(', '));
    };
    return waitFor(
      async () => (await read()) === expected,
      () => `the board to be "${expected}", not "${rows}"`,
    );
  };

  await boardIs('blog done, shop done');
  await Promise.all([shop.prompt('go'), blog.prompt('go')]);
  await boardIs(`blog waiting Run: ${slowCommand}, shop waiting Run: ${slowCommand}`);
  await blog.decline();
  await waitFor(() => screen.withdrawn() === 1, 'the declined request to be withdrawn');
  await boardIs(`blog done, shop waiting Run: ${slowCommand}`);

  await set('remind.afterSeconds', '1');
  await set('push.afterSeconds', '1');
  const asked = () => screen.titles().filter((title) => title === 'shop · Gemini CLI needs approval').length;
  await waitFor(() => asked() > 1 && screen.pushes().length > 0, 'a reminder and a push');
  await set('push.afterSeconds', '600');
  assert.deepEqual(
    screen.pushes().map(({ project, state }) => [project, state]),
    [['shop', 'approval']],
  );
  assert.doesNotMatch(JSON.stringify(screen.pushes()), /Run:/);

  await shop.approve();
  await waitFor(() => screen.withdrawn() === 2, 'the approved request to be withdrawn');
  await boardIs('blog done, shop working');
  await blog.quit();
  await boardIs('shop working');
}

/** The webhook of rig/guest/webhook.cjs that writes to `file`. */
export async function webhookAt(file: string): Promise<Pick<Screen, 'webhook' | 'pushes'>> {
  const port = await waitFor(() => readFileSync(`${file}.port`, 'utf8'), 'the webhook');
  const pushes = () =>
    readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { webhook: `http://127.0.0.1:${port}/`, pushes };
}
