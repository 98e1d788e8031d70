import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { makeSandbox, waitFor } from '../../test/rig/index.ts';
import { approval } from '../events.ts';
import { inProportion, type Suite, timeOf } from '../measure.ts';
import { cpuMs, residentMb } from '../process.ts';
import { table } from '../report.ts';
import { flatMemoryTable, heapMb, plantProbe } from './memory.ts';

const [SESSIONS, REPORT_EVERY] = [50, inProportion(8)];
const ROUNDS = 5 * REPORT_EVERY;

/** Rounds in which all the sessions fire the installed hook at once. It fails if an event is lost or doubled. */
export const events: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    const sandbox = makeSandbox(scope);
    await timeOf(sandbox.toastbell(['install']));
    plantProbe(sandbox.toastbellHome);
    await timeOf(sandbox.toastbell(['test']));
    const notifier = sandbox.notifierPid()!;
    const [marks, rows, heaps]: [string[], string[][], number[]] = [[], [], []];
    const began = performance.now();

    for (let round = 1; round <= ROUNDS; round++) {
      const fire = (_: unknown, session: number): Promise<number> => {
        const { body, mark } = approval(sandbox.project);
        marks.push(`Run: npm test -- ${mark}`);
        return timeOf(sandbox.hook('Notification', { ...JSON.parse(body), session_id: `session-${session}` }));
      };
      await Promise.all(Array.from({ length: SESSIONS }, fire));
      await waitFor(() => sandbox.notifications().length > marks.length, `round ${round}`);
      if (round % REPORT_EVERY) continue;
      heaps.push(await heapMb(sandbox.toastbellHome, notifier));
      const stored = ['sessions.json', 'events.log', 'events.old.log'].map(
        (name) => statSync(join(sandbox.toastbellHome, name), { throwIfNoEntry: false })?.size ?? 0,
      );
      const kilobytes = stored.reduce((sum, size) => sum + size) / 1024;
      const seconds = (performance.now() - began) / 1000;
      rows.push([
        `${marks.length}`,
        `${seconds.toFixed(0)} s`,
        `${(cpuMs(notifier) / marks.length).toFixed(1)} ms`,
        `${residentMb(notifier).toFixed(0)} MB`,
        `${kilobytes.toFixed(0)} KB`,
      ]);
    }
    assert.deepEqual(
      sandbox
        .notifications()
        .slice(1)
        .map(({ body }) => body)
        .toSorted(),
      marks.toSorted(),
    );
    assert.equal(sandbox.notifierPid(), notifier, 'The notifier was replaced during the run.');
    yield table(
      `Events from ${SESSIONS} sessions, each shown once`,
      ['Events', 'Time', "The notifier's CPU per event", "The notifier's memory", 'Log and state'],
      rows,
    );
    yield flatMemoryTable([{ name: 'the notifier', beforeMb: heaps[1]!, afterMb: heaps.at(-1)!, mostMb: 0.8 }]);
  },
};
