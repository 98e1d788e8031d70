import { attempt } from '../../system/errors.ts';
import type { Finding } from '../finding.ts';
import { readSettings } from '../../settings-files/settings-file.ts';
import { items } from '../payload.ts';

export const switchedOff = (id: string, name: string, cause: string, file: string): Finding => ({
  id: `${id}.hooks-enabled`,
  status: 'fault',
  message: `${name} runs no toastbell hook: ${cause} in ${file}.`,
  fix: 'Remove it there, or ask whoever manages that file.',
});

/** A switch may also be a list of the features that it covers. */
const isOn = (value: unknown): boolean => value === true || items(value).includes('hooks');

/** Names the settings that switch an agent's hooks off. Each list of files has the strongest first. */
export function checkSwitches(
  id: string,
  name: string,
  filesByKey: Readonly<Record<string, readonly string[]>>,
): Finding[] {
  const faults = Object.entries(filesByKey).flatMap(([key, files]): Finding[] => {
    const valueIn = (file: string): unknown => attempt(() => readSettings(file, 'lenient')?.[key]);
    const file = files.find((candidate) => valueIn(candidate) !== undefined);
    return file && isOn(valueIn(file)) ? [switchedOff(id, name, `${key} is on`, file)] : [];
  });
  return faults.length
    ? faults
    : [{ id: `${id}.hooks-enabled`, status: 'ok', message: `${name}'s hooks are switched on.` }];
}
