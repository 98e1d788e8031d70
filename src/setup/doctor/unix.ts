import { isOnPath } from '../../agents/hook-command.ts';
import { PLAYERS } from '../../platform/unix/sound.ts';
import { loadConfig } from '../../config/read.ts';
import { messageOf } from '../../system/errors.ts';
import { type Check, type Finding, type Problem, topic, unknown, warning } from '../../agents/finding.ts';
import { runProgram } from '../../system/programs.ts';
import { desktop } from '../../platform/desktop.ts';
import { hasDesktop, pingServer } from '../../platform/linux/notifications.ts';

export const unixChecks = (): Check[] => [
  checkDesktop,
  checkPlayer,
  checkCurl,
  ...(process.env.TMUX ? [checkTmux] : []),
];

const checkDesktop = async (): Promise<Finding[]> =>
  topic('desktop', 'The desktop can show notifications.', [await desktopProblem()]);

async function desktopProblem(): Promise<Problem | undefined> {
  if (desktop.whyUnverifiable) return unknown(desktop.whyUnverifiable);
  const notShown = (cause: string, fix: string): Problem => warning(`${cause}, so no notification is shown.`, fix);
  try {
    await pingServer();
    return undefined;
  } catch (error) {
    return hasDesktop()
      ? notShown(`No notification server answers (${messageOf(error)})`, 'Start one, such as dunst or mako.')
      : notShown(
          'There is no desktop here',
          'The bell still rings. To see whether your terminal can notify, run "toastbell test --method osc9".',
        );
  }
}

function checkPlayer(): Finding[] {
  const player = PLAYERS.find(isOnPath);
  return topic('sound-player', `Sounds are played with ${player}.`, [
    !player &&
      warning(
        "No sound player is on the PATH, so only the terminal's bell is heard.",
        `Install one of these: ${PLAYERS.join(', ')}.`,
      ),
  ]);
}

const checkCurl = (): Finding[] =>
  topic('curl', 'curl is installed, which keeps the hooks fast.', [
    !isOnPath('curl') &&
      warning('curl is not on the PATH, so each hook starts Node, which is slower.', 'Install curl.'),
  ]);

async function checkTmux(): Promise<Finding[]> {
  const method = loadConfig()['install.method'];
  const bells = 'keeps bells from your terminal';
  const rules = [
    { option: 'bell-action', bad: /none|current|other/, good: 'any', harm: bells },
    { option: 'visual-bell', bad: /on/, good: 'off', harm: bells },
    { option: 'monitor-bell', bad: /off/, good: 'on', harm: bells },
    ...(method.startsWith('osc')
      ? [{ option: 'allow-passthrough', bad: /off/, good: 'on', harm: `drops the agent's ${method} notifications` }]
      : []),
  ];
  const problems = rules.map(async ({ option, bad, good, harm }) => {
    // -A gives an inherited value too, and -q lets an older tmux lack the option.
    const value = await runProgram('tmux', ['show-options', '-Aqv', option]).catch(() => undefined);
    if (value === undefined) return unknown("tmux's options could not be read.");
    const fix = `Put "set -g ${option} ${good}" in ~/.tmux.conf, and run it as a tmux command.`;
    return bad.test(value) && warning(`tmux has ${option} ${value.trim()}, which ${harm}.`, fix);
  });
  return topic('tmux', 'tmux passes alerts on.', await Promise.all(problems));
}
