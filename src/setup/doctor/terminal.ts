// What the user has chosen in Windows Terminal. It is named, and never changed.
import { type Check, fault, type Finding, type Problem, topic, warning } from '../../agents/finding.ts';
import { homeFile } from '../../system/home.ts';
import { bellFlags } from '../../settings-files/meaning.ts';
import { isObject, valueAt } from '../../settings-files/parse.ts';
import { knownTerminals } from '../engine/known-terminals.ts';
import type { Journal } from '../engine/journal.ts';
import { stepMendsStyle } from '../steps/terminal-bell.ts';
import { readSettings } from '../../settings-files/settings-file.ts';
import { bellIsMuted, profilesIn } from '../../platform/windows/bell-audible.ts';
import { hasOwnToasts, type Terminal } from '../../platform/windows/terminals.ts';

const STYLE = '["audible", "window", "taskbar"]';

/** An id that no profile has stands for the defaults. */
const NO_PROFILE = '';

export function terminalChecks(journal: Journal): Check[] {
  const terminals = knownTerminals(journal);
  return terminals.map((terminal) => () => checkBell(terminal, terminals, journal));
}

function checkBell(terminal: Terminal, terminals: readonly Terminal[], journal: Journal): Finding[] {
  const file = terminal.settingsFile;
  const settings = readSettings(file, 'terminal');
  const stated = valueAt(settings, ['profiles', 'defaults']);
  const defaults = isObject(stated) ? stated : {};
  const profiles = profilesIn(settings).filter(({ hidden }) => hidden !== true);

  function problemsOf(profile: Record<string, unknown>): (Problem | false)[] {
    const { bellStyle, bellSound, guid } = profile;
    const where = `${file}: in ${profile === defaults ? 'the profile defaults' : `the profile ${nameOf(profile)}`},`;
    const style = `${where} bellStyle ${JSON.stringify(bellStyle)}`;
    const id = typeof guid === 'string' ? guid : NO_PROFILE;
    const isMuted = bellFlags(bellStyle ?? defaults.bellStyle)?.includes('audible') === false;
    // The notifier cannot tell a profile without an id, or one that differs between two Terminals.
    const silence = (cause: string, fix: string): Problem =>
      bellIsMuted(terminals, id)
        ? warning(`${cause}, so toastbell plays its chime there.`, fix)
        : fault(`${cause}, so alerts from there make no sound.`, fix);
    return [
      isMuted && bellStyle !== undefined && silence(`${style} mutes the bell`, `To hear the bell, set it to ${STYLE}.`),
      !isMuted &&
        isUsersSound(bellSound) &&
        (profile === defaults || id !== NO_PROFILE) &&
        bellIsMuted([terminal], id) &&
        silence(`${where} the bellSound ${[bellSound].flat().join(', ')} is missing`, 'Restore it, or remove the key.'),
      hasOwnToasts(terminal) &&
        bellFlags(bellStyle)?.includes('notification') === true &&
        !(profile === defaults && stepMendsStyle(file, bellStyle, journal)) &&
        fault(`${style} makes Terminal ${terminal.version} show a second toast.`, `Set it to ${STYLE}.`),
    ];
  }

  const overriding = profiles.filter((profile) => 'bellStyle' in profile).map(nameOf);
  const exceptions = overriding.length > 0 ? ` These profiles keep their own bellStyle: ${overriding.join(', ')}.` : '';
  return topic(
    'terminal.bell',
    `${file}: no profile mutes the bell.${exceptions}`,
    [defaults, ...profiles].flatMap(problemsOf),
  );
}

const nameOf = ({ name, guid }: Record<string, unknown>): string => JSON.stringify(name ?? guid ?? 'unnamed');

/** toastbell's chime is looked after by a set-up step. */
const isUsersSound = (sound: unknown): boolean =>
  sound !== undefined && ![sound].flat().includes(homeFile('assets', 'chime.wav'));
