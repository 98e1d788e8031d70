// What toastbell costs a turn of Claude Code. Claude Code does not run under Wine, so a stand-in runs its hooks.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash } from '../../test/rig/answering.ts';
import { showingToasts, startWindowsClaude } from '../../test/rig/answering-windows.ts';
import { makeWindows, waitFor } from '../../test/rig/index.ts';
import { buildRelease } from '../../test/rig/released.ts';
import type { Scope } from '../../test/rig/scope.ts';
import { inProportion, type Suite, timeOf } from '../measure.ts';
import { ratioTable } from '../report.ts';

const [CALLS, ASKS_EVERY] = [100, 20];
const TURNS = inProportion(3);

/** Of the whole machine, as Wine's server and each short process count too. */
const busyMs = (): number =>
  readFileSync('/proc/stat', 'utf8')
    .split(/ +/)
    .slice(1, 4)
    .reduce((sum, ticks) => sum + Number(ticks) * 10, 0);

async function turnCosts(scope: Scope, release?: string): Promise<number[]> {
  const windows = await makeWindows(scope);
  if (release) {
    for (const name of ['dist', 'package.json'])
      cpSync(join(release, '../..', name), join(windows.toHost(windows.packageFolder), name), { recursive: true });
  }
  const claude = await startWindowsClaude(windows);
  await windows.openTerminal();
  const isShown = (text: string): boolean => showingToasts(windows).some(({ xml }) => xml.includes(text));

  const samples = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const before = busyMs();
    claude.setStatus('busy');
    await timeOf(claude.hook('UserPromptSubmit', { prompt: 'Go on' }));
    for (let call = 1; call <= CALLS; call++) {
      const command = `make step-${turn}-${call}`;
      if (call % ASKS_EVERY === 0) {
        const request = claude.ask(bash(command));
        await waitFor(() => isShown(command), 'the request');
        claude.answerInTerminal();
        await request.ended();
      }
      if (claude.hasHook('PostToolUse')) await timeOf(claude.hook('PostToolUse', bash(command)));
      await waitFor(() => !isShown(command), 'its withdrawal');
    }
    await timeOf(claude.hook('Stop', { last_assistant_message: `Turn ${turn} is over.` }));
    claude.setStatus('idle');
    await waitFor(() => isShown(`Turn ${turn} is over.`), 'the result');
    samples.push(busyMs() - before);
  }
  await windows.kill(windows.notifierPid()!);
  return samples;
}

export const claudeTurn: Suite = {
  needs: ['wine', 'release'],
  async *run(scope) {
    const today = await turnCosts(scope);
    yield ratioTable(`CPU for a turn of ${CALLS} tool calls, of which ${CALLS / ASKS_EVERY} ask`, [
      { name: 'Release 0.1.0', samples: await turnCosts(scope, buildRelease(scope)) },
      { name: 'This release', samples: today, target: 0.5 },
    ]);
  },
};
