import { fault, type Finding, topic, warning } from '../../agents/finding.ts';
import { connectedProfiles, isAway, isSetUp, newcomers, readConnections } from '../connections.ts';
import { install } from '../install.ts';
import type { StepReport } from '../run-step.ts';
import { inspectSetup } from '../status.ts';
import { openJournal } from '../engine/journal.ts';
import { wslDistributions } from '../../platform/windows/distributions.ts';
import { platform } from '../../platform/platform.ts';

const FIX = 'Run "toastbell doctor --fix".';

/** Every set-up step is a check too: a missing hook, sound or Node, an erased value, a stale registration. */
export function checkSteps(): Finding[] {
  const steps = inspectSetup(openJournal(), { repair: true });
  if (steps.length > 0) return steps.map(findingOf);
  return [{ id: 'setup', status: 'fault', message: 'toastbell is not set up.', fix: FIX, repair: () => install({}) }];
}

export function checkConnections(): Finding[] {
  if (!isSetUp()) return [];
  const connected = connectedProfiles();
  // The agents may all be in WSL, whose hooks this side cannot see.
  const mayServeWsl = platform.windows && wslDistributions().length > 0;
  const none = (mayServeWsl ? warning : fault)('No agent is connected.', 'Run "toastbell install --agent NAME".');
  // A user whose only agent is not connected gets no alert at all.
  const isIdle = connected.length > 0 && !connected.some(({ agent }) => agent.isInstalled());
  return topic('agents', 'Every installed agent is connected.', [
    connected.length === 0 && none,
    ...readConnections()
      .filter((connection) => connection.isConnected && isAway(connection))
      .map(({ agent, folder }) =>
        warning(
          `${agent.name}'s profile ${folder} is gone.`,
          `If it has moved, run "toastbell install" with ${agent.profileVariable} set to the new folder. To forget the old folder, run "toastbell uninstall --profile FOLDER".`,
        ),
      ),
    ...newcomers(connected).map(({ message, fix }) => (isIdle ? fault : warning)(message, fix)),
  ]);
}

function findingOf({ label, target, status, changes, error, fix }: StepReport): Finding {
  const id = 'setup';
  if (status === 'failed') return { id, status: 'fault', message: error!, fix };
  if (status === 'ok') return { id, status: 'ok', message: `${label}: ${target} is set up.` };
  return {
    id,
    status: 'fault',
    message: `${label}: ${target} is out of date (to do: ${changes.join('; ')}).`,
    fix: FIX,
    repair,
  };
}

/** A step that fails is reported by the next examination. */
const repair = (): Promise<unknown> => install({ repair: true, agents: [] });
