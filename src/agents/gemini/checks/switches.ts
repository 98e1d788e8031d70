// What keeps Gemini from running our hooks. The user has chosen each, so none is repaired.
import { attempt } from '../../../system/errors.ts';
import { fault, type Finding, type Problem, topic } from '../../finding.ts';
import { valueAt } from '../../../settings-files/parse.ts';
import { readSettings } from '../../../settings-files/settings-file.ts';
import { items, text } from '../../payload.ts';
import { extensionsAreBarred, HOOK_NAME } from '../hooks.ts';
import { geminiFile } from '../paths.ts';
import { settingLayers } from '../settings.ts';

export function checkSwitches(): Finding[] {
  const cwd = process.cwd();
  const problems = [hooksOff, hookDisabled, extensionDisabled, allowList].flatMap((find) => find(cwd));
  return topic('gemini.hooks-enabled', "Nothing switches Gemini CLI's hooks off in this folder.", problems);
}

function hooksOff(cwd: string): Problem[] {
  const [strongest] = settingLayers('hooksConfig.enabled', cwd);
  if (strongest?.value !== false) return [];
  return [fault(`${strongest.file}: hooksConfig.enabled is false, so no hook runs.`, 'Set it to true.')];
}

/** Gemini joins the lists of all files. */
const hookDisabled = (cwd: string): Problem[] =>
  settingLayers('hooksConfig.disabled', cwd)
    .filter(({ value }) => items(value).includes(HOOK_NAME))
    .map(({ file }) => fault(`${file}: hooksConfig.disabled lists "${HOOK_NAME}".`, 'Take it off that list.'));

function extensionDisabled(cwd: string): Problem[] {
  const file = geminiFile('extensions', 'extension-enablement.json');
  const rules = items(attempt(() => valueAt(readSettings(file, 'strict'), ['toastbell', 'overrides']))).map(text);
  const folder = `${cwd.replaceAll('\\', '/')}/`.replace(/^\/?/, '/');
  const rule = rules.findLast((candidate) => folderPattern(candidate.replace(/^!/, '')).test(folder));
  if (!rule?.startsWith('!') || extensionsAreBarred()) return [];
  const fix = 'Run "gemini extensions enable toastbell --scope workspace" here, or remove that rule.';
  return [fault(`${file}: the rule "${rule}" disables the toastbell extension in this folder.`, fix)];
}

const folderPattern = (glob: string): RegExp =>
  new RegExp(`^${glob.replace(/[^\w/*]/g, '\\$&').replaceAll('*', '.*')}$`);

function allowList(cwd: string): Problem[] {
  const key = 'security.allowedExtensions';
  if (extensionsAreBarred()) {
    const message = `${settingLayers(key)[0]!.file}: ${key} bars the toastbell extension, so untrusted folders get no hooks.`;
    const fix = 'Trust the folders that you work in, or remove the list and run "toastbell install".';
    return [{ status: 'warning', message, fix }];
  }
  const [project] = settingLayers(key, cwd);
  if (!project || items(project.value).length === 0) return [];
  const fix = 'Remove the list, or move it to your own settings and run "toastbell install".';
  return [fault(`${project.file}: ${key} bars the toastbell extension, so this project gets no hooks.`, fix)];
}
