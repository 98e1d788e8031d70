// The Store updates Windows Terminal unasked, and from 1.26 the "all" that set-up wrote adds a toast of Terminal's own.
import { setTimeout as sleep } from 'node:timers/promises';
import { logEvent } from '../channels/log.ts';
import { loadConfig } from '../config/read.ts';
import { type Origin, platform } from '../platform/platform.ts';
import { hasOwnToasts, type Terminal } from '../platform/windows/terminals.ts';
import { bellFlags } from '../settings-files/meaning.ts';
import { valueAt } from '../settings-files/parse.ts';
import { readSettings } from '../settings-files/settings-file.ts';
import { attempt, messageOf } from '../system/errors.ts';
import { type Journal, openJournal } from './engine/journal.ts';
import { knownTerminals } from './engine/known-terminals.ts';
import { withSetupLock } from './lock.ts';
import { terminalStep } from './steps/list.ts';
import { stepMendsStyle } from './steps/terminal-bell.ts';

/** Terminal loads its settings 100 ms after a change. */
const RELOAD_MS = 300;
const LONGEST_WAIT_MS = 2000;

const seenProcesses = new Set<number | undefined>();
let latest: Promise<unknown> = Promise.resolve();

/** Resolves once a bell is safe to ring. An update closes every tab, so only a new process needs a look. */
export function followTerminalUpdate({ pid }: Origin): Promise<unknown> {
  if (!platform.windows || seenProcesses.has(pid)) return latest;
  seenProcesses.add(pid);
  const mended = latest.then(mendBells).catch((error: unknown) => log(`error: ${messageOf(error)}`));
  // Another set-up may hold the lock for long, and the alert must not wait for that.
  return (latest = Promise.race([mended, sleep(LONGEST_WAIT_MS, undefined, { ref: false })]));
}

async function mendBells(): Promise<void> {
  if (outdatedTerminals(openJournal()).length === 0) return;
  await withSetupLock(() => {
    const journal = openJournal();
    for (const terminal of outdatedTerminals(journal)) {
      terminalStep(terminal, { config: loadConfig(), explicit: new Set() }).plan(journal, { repair: false }).apply();
      log(`changed bellStyle in ${terminal.settingsFile}, as Terminal ${terminal.version} would add a toast`);
    }
  });
  await sleep(RELOAD_MS);
}

const outdatedTerminals = (journal: Journal): Terminal[] =>
  knownTerminals(journal)
    .filter(hasOwnToasts)
    .filter(({ settingsFile }) => {
      const style = valueAt(
        attempt(() => readSettings(settingsFile, 'terminal')),
        ['profiles', 'defaults', 'bellStyle'],
      );
      return bellFlags(style)?.includes('notification') && stepMendsStyle(settingsFile, style, journal);
    });

const log = (note: string): void => void logEvent({ event: 'set-up', note });
