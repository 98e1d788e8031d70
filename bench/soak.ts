import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { makeSandbox, waitFor } from '../test/rig/index.ts';
import { approval } from './events.ts';
import { inProportion, type Suite, timeOf } from './measure.ts';
import { cpuMs, residentMb } from './process.ts';
import { table } from './report.ts';

const [SESSIONS, REPORT_EVERY] = [50, inProportion(40)];
const ROUNDS = 5 * REPORT_EVERY;

/** Rounds in which all the sessions fire the installed hook at once. It fails if an event is lost or doubled. */
export const soak: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    const sandbox = makeSandbox(scope);
    for (const command of ['install', 'test']) await timeOf(sandbox.toastbell([command]));
    const notifier = sandbox.notifierPid()!;
    const [marks, rows]: [string[], string[][]] = [[], []];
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
  },
};
