import { attempt } from '../../errors.ts';
import type { Finding } from '../../finding.ts';
import { readSettings } from '../../steps/settings-file.ts';

/** Names the settings that switch an agent's hooks off. Each list of files has the strongest first. */
export function checkSwitches(
  id: string,
  name: string,
  filesByKey: Readonly<Record<string, readonly string[]>>,
): Finding[] {
  const faults = Object.entries(filesByKey).flatMap(([key, files]): Finding[] => {
    const valueIn = (file: string): unknown => attempt(() => readSettings(file, 'lenient')?.[key]);
    const file = files.find((candidate) => valueIn(candidate) !== undefined);
    if (!file || valueIn(file) !== true) return [];
    const message = `${name} runs no toastbell hook: ${key} is on in ${file}.`;
    return [
      {
        id: `${id}.hooks-enabled`,
        status: 'fault',
        message,
        fix: 'Remove it there, or ask whoever manages that file.',
      },
    ];
  });
  return faults.length
    ? faults
    : [{ id: `${id}.hooks-enabled`, status: 'ok', message: `${name}'s hooks are switched on.` }];
}
