import { loadConfig } from '../../../config/read.ts';
import { type Finding, type Problem, topic } from '../../finding.ts';
import { userSettingsFile } from '../paths.ts';
import { rulingLayer } from '../settings.ts';
import { methodValues } from '../steps.ts';

/** Only warnings, as toastbell itself does what Gemini will not. An erased value is the set-up step's to find. */
export function checkOverrides(): Finding[] {
  const config = loadConfig();
  const method = config['install.method'];
  if (method === 'off') return [];
  const problems = methodValues({ config, explicit: new Set() }).flatMap(({ path, value }): Problem[] => {
    const key = path.join('.');
    const strongest = rulingLayer(key, process.cwd());
    if (!strongest || strongest.value === value) return [];
    const message = `${strongest.file}: ${key} is ${JSON.stringify(strongest.value)}, which overrides toastbell's ${JSON.stringify(value)}.`;
    const remedy =
      strongest.file === userSettingsFile() ? `run "toastbell install --method ${method}"` : 'remove it from that file';
    return [{ status: 'warning', message, fix: `Unless you want it so, ${remedy}.` }];
  });
  return topic('gemini.overridden', "Nothing overrides toastbell's values in Gemini CLI's settings.", problems);
}
