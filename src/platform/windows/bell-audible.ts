import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { bellFlags } from '../../settings-files/meaning.ts';
import { isObject, parseSettings, valueAt } from '../../settings-files/parse.ts';
import { expandVariables } from './shells.ts';
import type { Terminal } from './terminals.ts';
import type { Origin } from '../platform.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './window.ts';

type Profile = Record<string, unknown>;

/** Why nobody would hear that terminal's bell. */
export function whyBellIsSilent({ env, window }: Origin, terminals: () => readonly Terminal[]): string | undefined {
  // Variables are inherited by whatever a terminal starts, so the window's class comes first.
  if (window?.className === TERMINAL_CLASS) {
    return attempt(() => bellIsMuted(terminals(), env.WT_PROFILE_ID)) ? "this profile's bell is muted" : undefined;
  }
  return window?.className !== CONHOST_CLASS && env.TERM_PROGRAM === 'vscode' ? "VS Code's bell is silent" : undefined;
}

/**
 * Whether a bell in that profile is sure to make no sound. Terminals share profile ids, so all that have the profile
 * must agree; without an id, so must all profiles.
 */
export function bellIsMuted(terminals: readonly Terminal[], profileId: string | undefined): boolean {
  const files = attempt(() =>
    terminals.map(({ settingsFile }) => {
      const settings = parseSettings(readFileSync(settingsFile, 'utf8'), 'terminal');
      const defaults = valueAt(settings, ['profiles', 'defaults']);
      const isSilent = (profile: Profile): boolean =>
        makesNoSound({ ...(isObject(defaults) && defaults), ...profile }, dirname(settingsFile));
      return { profiles: profilesIn(settings), isSilent };
    }),
  );
  if (!files?.length) return false;
  if (profileId === undefined) return files.every(({ profiles, isSilent }) => [{}, ...profiles].every(isSilent));
  const hasId = ({ guid }: Profile): boolean => String(guid).toLowerCase() === profileId.toLowerCase();
  const verdicts = files.flatMap(({ profiles, isSilent }) => profiles.filter(hasId).map(isSilent));
  return verdicts.length > 0 ? verdicts.every(Boolean) : files.every(({ isSilent }) => isSilent({}));
}

export function profilesIn(settings: Record<string, unknown> | undefined): Profile[] {
  const list = valueAt(settings, ['profiles', 'list']) ?? settings?.profiles;
  return Array.isArray(list) ? list.filter(isObject) : [];
}

function makesNoSound({ bellStyle, bellSound }: Profile, folder: string): boolean {
  if (bellFlags(bellStyle)?.includes('audible') === false) return true;
  const sounds = [bellSound ?? []].flat();
  return sounds.length > 0 && sounds.every((sound) => typeof sound === 'string' && isMissing(sound, folder));
}

function isMissing(sound: string, folder: string): boolean {
  const path = expandVariables(sound);
  // An unknown variable or a URI cannot be checked, and a network share could keep the event waiting.
  return !/%.+%|^[a-z-]{2,}:|^\\\\/i.test(path) && !existsSync(resolve(folder, path));
}
