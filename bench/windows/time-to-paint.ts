// Runs in node.exe. Posts events as a hook would, and watches the island's name, which it sets after painting.
import { setTimeout as sleep } from 'node:timers/promises';
import { classOf, titleOf, visibleWindows } from '../../src/platform/windows/windows.ts';
import { readAddress } from '../../src/transport/address.ts';
import { post } from '../../src/transport/post.ts';
import type { Approval } from '../events.ts';

export async function timesToPaint(events: readonly Approval[]): Promise<number[]> {
  const island = visibleWindows().find((window) => classOf(window) === 'ToastbellIsland')!;
  const samples = [];
  for (const { body, mark } of events) {
    const send = (event: string, more = {}): Promise<unknown> => {
      const payload = JSON.stringify({ ...JSON.parse(body), session_id: mark, ...more });
      return post(readAddress()!, `/hook/gemini/${event}`, payload, { greetingMs: 3000, pid: process.pid });
    };
    const began = performance.now();
    await send('Notification');
    while (!titleOf(island).includes(mark)) {
      if (performance.now() - began > 5000) throw new Error(`The island says "${titleOf(island)}", not ${mark}.`);
      await sleep(1);
    }
    samples.push(performance.now() - began);
    await send('SessionEnd', { hook_event_name: 'SessionEnd' });
    await sleep(300);
  }
  return samples;
}
