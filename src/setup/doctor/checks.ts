import { inProfile, type Profile } from '../../agents/profiles.ts';
import { configProblems } from '../../config/problems.ts';
import { configFile } from '../../config/read.ts';
import { attempt } from '../../system/errors.ts';
import type { Check, Finding } from '../../agents/finding.ts';
import { agentsOf, connectedProfiles } from '../connections.ts';
import { openJournal } from '../engine/journal.ts';
import { call } from '../../transport/calls.ts';
import { describeLinks } from '../links.ts';
import { checkLink } from '../steps/wsl-link.ts';
import { checkRootFiles } from './root-files.ts';
import { checkConnections, checkSteps } from './steps.ts';
import { terminalChecks } from './terminal.ts';
import { unixChecks } from './unix.ts';
import { windowsChecks } from './windows.ts';
import { platform } from '../../platform/platform.ts';

/** `quick` leaves out whatever starts PowerShell. */
export function listChecks({ quick }: { quick: boolean }): Check[] {
  const connected = attempt(connectedProfiles) ?? [];
  return [
    checkRootFiles,
    checkSteps,
    checkConfig,
    checkDisabled,
    checkConnections,
    async () => describeLinks(await call('links', null)),
    ...connected.flatMap((profile) => profile.agent.checks.map((check) => forProfile(profile, check))),
    ...(attempt(() => terminalChecks(openJournal())) ?? []),
    ...(platform.windows
      ? windowsChecks(agentsOf(connected), quick)
      : platform.hasWindowsSide()
        ? [checkLink]
        : unixChecks()),
  ];
}

const forProfile =
  (profile: Profile, check: Check): Check =>
  async () =>
    (await inProfile(profile, check)).map(({ repair, ...finding }) => ({
      ...finding,
      repair: repair && (() => inProfile(profile, repair)),
    }));

function checkConfig(): Finding[] {
  const faults = configProblems().map((problem): Finding => ({
    id: 'config',
    status: 'fault',
    message: `${configFile()}: ${problem}.`,
    fix: 'Correct it in that file.',
  }));
  return faults.length ? faults : [{ id: 'config', status: 'ok', message: 'The configuration is valid.' }];
}

/** The variable silences the hooks of every agent that is started from this shell. */
const checkDisabled = (): Finding[] =>
  process.env.TOASTBELL_DISABLE === '1'
    ? [{ id: 'disabled', status: 'fault', message: 'TOASTBELL_DISABLE=1 silences the hooks.', fix: 'Unset it.' }]
    : [];
