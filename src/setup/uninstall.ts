import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import type { Agent } from '../agents/agent.ts';
import { withdrawAll } from '../channels/desktop.ts';
import { stopNotifier } from '../client/stop.ts';
import { attempt } from '../errors.ts';
import { binFile, home, homeFile } from '../home.ts';
import { openJournal } from '../steps/journal.ts';
import type { Step } from '../steps/step.ts';
import { unrecordedBell } from '../terminal/bell-settings.ts';
import { removeEvenIfRunning } from '../windows/locked-files.ts';
import type { SetupReport } from './install.ts';
import { hasFailure, runStep } from './run-step.ts';
import { isSetUp, undoStep } from './step-list.ts';
import { knownTerminals } from '../terminal/known.ts';

// By name, as TOASTBELL_HOME may be a folder that holds other things too.
const OWN_FILES =
  /^(runtime|bin|assets|spool|starting(\.\d+)?|snooze|notifications\.json|(address|sessions\.json)(\.new)?|events(\.old)?\.log|toastbell-\w+\.sock)$/;
const CONFIG_FILES = /^config\.(jsonc|schema\.json)$/;

export interface UninstallOptions {
  readonly purge?: boolean | undefined;
  /** Disconnect only these, and leave the rest. */
  readonly agents?: readonly Agent[] | undefined;
}

export async function uninstall({ purge = false, agents }: UninstallOptions): Promise<SetupReport> {
  const journal = openJournal();
  if (agents) {
    const theirs = journal.records.filter(({ owner }) => agents.some(({ id }) => id === owner));
    return { steps: theirs.toReversed().map((record) => runStep(undoStep(record), journal, {})), advice: [] };
  }
  // A new Terminal Preview starts with a copy of the stable one's settings, ours included.
  const records = [
    ...journal.records,
    ...knownTerminals(journal).flatMap((found) => unrecordedBell(found, journal) ?? []),
  ];
  const undo = (isOurs: boolean): Step[] =>
    records
      .filter(({ owner }) => (owner === 'toastbell') === isOurs)
      .toReversed()
      .map(undoStep);

  const steps = undo(false).map((step) => runStep(step, journal, {}));
  // A running agent keeps its hooks, and would start a new notifier.
  if (!hasFailure(steps)) removeEvenIfRunning(binFile('hook.cjs'));
  await stopNotifier();
  if (isSetUp()) await withdrawAll();
  if (hasFailure(steps)) {
    // Those settings still name our sound, and the entry in Installed apps is the way to try again.
    return {
      steps,
      advice: ['toastbell\'s own files stay for now. Mend the above, then run "toastbell uninstall" again.'],
    };
  }
  steps.push(...undo(true).map((step) => runStep(step, journal, {})));
  if (!hasFailure(steps)) steps.push(runStep(clearHomeStep(purge), journal, {}));
  return { steps, advice: [] };
}

const clearHomeStep = (purge: boolean): Step => ({
  owner: 'toastbell',
  target: home(),
  plan() {
    const names = existsSync(home()) ? readdirSync(home()) : [];
    const config = names.filter((name) => CONFIG_FILES.test(name));
    const isConfigured = config.includes('config.jsonc');
    const going = [...names.filter((name) => OWN_FILES.test(name)), ...(purge || !isConfigured ? config : [])];
    return {
      changes: going.length
        ? [`remove toastbell's files${purge && isConfigured ? ' and your configuration' : ''}`]
        : [],
      notes: isConfigured && !purge ? ['Your configuration stays. "toastbell uninstall --purge" removes it too.'] : [],
      diff: () => '',
      apply() {
        for (const name of going) removeEvenIfRunning(homeFile(name));
        // A backup that is still there has lost its record, and may be the only copy of the user's old values.
        for (const folder of [homeFile('backups'), home()]) attempt(() => rmdirSync(folder));
      },
    };
  },
});
