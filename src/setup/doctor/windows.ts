import type { Agent } from '../../agents/agent.ts';
import { attempt } from '../../system/errors.ts';
import { type Check, fault, type Finding, type Problem, topic, unknown, warning } from '../../agents/finding.ts';
import { loadConfig } from '../../config/read.ts';
import { home } from '../../system/home.ts';
import { doNotDisturb, microphoneUsers } from '../../platform/windows/presence.ts';
import { languageMode, markedAsDownloaded, refusingPolicies, removeMark } from '../../platform/windows/script-rules.ts';
import { windowsPowerShell } from '../../platform/windows/shells.ts';
import { type ToastSwitch, toastSwitchesOff } from '../../platform/windows/toast-switches.ts';
import { toastAddon } from '../../platform/windows/toasts.ts';
import { platform } from '../../platform/platform.ts';

export const windowsChecks = (agents: readonly Agent[], quick: boolean): Check[] => [
  checkPolicy,
  ...(quick ? [] : [() => checkLanguageMode(agents)]),
  checkMarks,
  checkAddons,
  checkToastSwitches,
  checkDoNotDisturb,
  checkMicrophone,
];

const THROUGH_NODE = 'so a hook that runs in it goes through Node, which is slower';
const SKIP_SCRIPT = 'Only an administrator can change that. To skip the script, run "toastbell install --hook node".';

const checkPolicy = (): Finding[] =>
  topic(
    'windows.execution-policy',
    "No group policy refuses toastbell's scripts.",
    refusingPolicies().map(({ shell, policy, key }) =>
      warning(`Group policy (${key}) sets ${shell} to ${policy}, ${THROUGH_NODE}.`, SKIP_SCRIPT),
    ),
  );

async function checkLanguageMode(agents: readonly Agent[]): Promise<Finding[]> {
  const hooks = agents.map((agent) => attempt(() => agent.installedHook(Object.keys(agent.events)[0]!).program) ?? '');
  const shells = new Set([...hooks.filter((program) => /(pwsh|powershell)\.exe$/i.test(program)), windowsPowerShell()]);
  const problems = [...shells].map(async (shell) => {
    const mode = await languageMode(shell);
    if (!mode) return unknown(`The language mode of ${shell} could not be read.`);
    return mode !== 'FullLanguage' && warning(`${shell} is in ${mode} mode, ${THROUGH_NODE}.`, SKIP_SCRIPT);
  });
  return topic('windows.language-mode', 'PowerShell is not in Constrained Language Mode.', await Promise.all(problems));
}

export const checkMarks = (): Finding[] =>
  topic(
    'windows.mark-of-the-web',
    'No script or addon is marked as downloaded.',
    markedAsDownloaded(home()).map((file) => ({
      ...warning(`${file} is marked as downloaded, so Windows may refuse it.`, 'Run "toastbell doctor --fix".'),
      repair: () => removeMark(file),
    })),
  );

async function checkAddons(): Promise<Finding[]> {
  const fix = 'It is unsigned. Allow it in your security software, or ask your administrator to.';
  const lost =
    "the terminal's bell does not ring, a click cannot find its window, there is no island or tray icon, and Do Not Disturb goes unseen";
  return topic('windows.addons', "Windows lets toastbell's two native addons load.", [
    !platform.windows?.addonLoaded() && warning(`The addon koffi.node is blocked, so ${lost}.`, fix),
    !(await toastAddon()) &&
      warning('The addon toast.node is blocked or crashes, so toasts need Windows PowerShell and come later.', fix),
  ]);
}

const SETTINGS = 'Settings > System > Notifications';
const TURN_ON = `Turn that on in ${SETTINGS} > Toastbell.`;

const SWITCHED_OFF: Record<ToastSwitch, Problem> = {
  policy: fault('Group policy turns all toasts off.', 'Ask your administrator about "Turn off toast notifications".'),
  user: fault('Notifications are off for all apps.', `Turn them on in ${SETTINGS}.`),
  app: fault('Notifications are off for Toastbell.', `Turn them on in ${SETTINGS} > Toastbell.`),
  banner: warning("Toastbell's toasts are not shown as banners.", TURN_ON),
  centre: warning("Toastbell's toasts are not kept in the notification centre.", TURN_ON),
};

const checkToastSwitches = (): Finding[] =>
  topic(
    'windows.toasts',
    'Toasts are switched on.',
    toastSwitchesOff().map((name) => SWITCHED_OFF[name]),
  );

function checkDoNotDisturb(): Finding[] {
  const isOn = doNotDisturb();
  return topic('windows.do-not-disturb', 'Do Not Disturb is off.', [
    isOn === undefined && unknown('toastbell cannot tell whether Do Not Disturb is on.'),
    isOn &&
      warning(
        'Do Not Disturb (Focus Assist) is on, so toasts may go straight to the notification centre.',
        'Turn it off, or add Toastbell to its priority apps.',
      ),
  ]);
}

function checkMicrophone(): Finding[] {
  const programs = loadConfig()['quiet.whenPresenting'] ? microphoneUsers() : undefined;
  if (!programs) return [];
  return topic(
    'windows.microphone',
    'No program holds the microphone.',
    programs.map((program) =>
      warning(
        `${program} holds the microphone. That counts as a call, so toasts are silent and hide the request.`,
        'If you are not on a call, close it, or run "toastbell config set quiet.whenPresenting false".',
      ),
    ),
  );
}
