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
  const nothing = async () => ({ wait: await user.wait(approval(user.windows.project), 'exit 0'), toast: NaN });

  const [baseline, cold] = await interleave([
    { name: "Gemini's wait for a hook that does nothing", measure: nothing },
    { name: "Gemini's wait for `--hook inline`", measure: fromCold },
  ]);
  const waits = ({ name, samples }: NonNullable<typeof cold>) => ({ name, samples: samples.map(({ wait }) => wait) });
  yield ratioTable('Cold start: no notifier runs', [
    waits(baseline!),
    { ...waits(cold!), target: 1.6 },
    { name: "From the hook's start until Windows has the toast", samples: cold!.samples.map(({ toast }) => toast) },
  ]);
}
