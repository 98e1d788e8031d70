import { writeFileSync } from 'node:fs';
import { bundled } from '../../test/rig/bundle.ts';
import { approval } from '../events.ts';
import { interleave } from '../measure.ts';
import { ratioTable } from '../report.ts';
import type { User } from './user.ts';

export async function* coldStart(user: User): AsyncIterable<string> {
  async function fromCold(): Promise<{ wait: number; toast: number }> {
    await user.endNotifier();
    const event = approval(user.windows.project);
    const began = Date.now();
    const wait = await user.wait(event);
    return { wait, toast: (await user.shownAt(event)) - began };
  }
  const baseline = (command: string) => async () => {
    await user.endNotifier();
    return { wait: await user.wait(approval(user.windows.project), command), toast: NaN };
  };
  const [bin, starter] = [
    `${user.windows.toastbellHome}\\bin`,
    bundled(user.windows, 'src/platform/windows/processes.ts', 'own'),
  ];
  const start = "own.startWithoutHandles(process.execPath, __dirname + '/empty.cjs', __dirname, process.env)";
  writeFileSync(user.windows.toHost(`${bin}\\empty.cjs`), '');
  writeFileSync(user.windows.toHost(`${bin}\\least.cjs`), `${starter}\n${start};`);

  const [nothing, floor, cold] = await interleave([
    { name: "Gemini's wait for a hook that does nothing", measure: baseline('exit 0') },
    {
      name: 'For one whose Node only starts another (the floor)',
      measure: baseline(user.commands.inline.replace('hook.cjs', 'least.cjs')),
    },
    { name: 'For the default hook', measure: fromCold },
  ]);
  const waits = ({ name, samples }: NonNullable<typeof cold>) => ({ name, samples: samples.map(({ wait }) => wait) });
  yield ratioTable('Cold start: no notifier runs', [
    waits(nothing!),
    waits(floor!),
    { ...waits(cold!), target: 1.6 },
    { name: "From the hook's start until Windows has the toast", samples: cold!.samples.map(({ toast }) => toast) },
  ]);
}
