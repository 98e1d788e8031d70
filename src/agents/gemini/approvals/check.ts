import { dirname, relative } from 'node:path';
import { attempt, UserError } from '../../../system/errors.ts';
import type { Check, Finding } from '../../finding.ts';
import { openJournal } from '../../../setup/engine/journal.ts';
import { writeSettingsText } from '../../../settings-files/settings-file.ts';
import { items, text } from '../../payload.ts';
import { settingLayers } from '../settings.ts';
import { liftedDenial } from './denials.ts';
import { policyFile, policyPaths } from './files.ts';
import { isAllOurs, isBlank, readPolicy } from './policy.ts';
import { riskOf } from './risk.ts';
import { mendRulesStep } from './step.ts';
import { parseSubject, SHELL_TOOL } from './subject.ts';

export const checkAllowedTools: Check = () => approvalFindings();

export const approvalFindings = (): Finding[] => [
  ...allowedTools('tools.allowed', 'is deprecated, and once it names a command Gemini CLI denies all others'),
  ...allowedTools('allowedTools', 'is an old key, which Gemini CLI no longer reads'),
  ...policyFindings(),
];

function allowedTools(key: string, harm: string): Finding[] {
  const lists = settingLayers(key, process.cwd()).filter(({ value }) => items(value).length > 0);
  return lists.map(({ file, value }) => {
    const entries = items(value).map((entry) => ({ entry, command: attempt(() => replacement(text(entry))) }));
    const commands = entries.flatMap(({ command }) => command ?? []);
    const lost = entries.filter(({ command }) => !command).map(({ entry }) => JSON.stringify(entry));
    const fix = [
      `Remove ${key}.`,
      ...(lost.length ? [`No rule can stand for ${lost.join(', ')}.`] : []),
      ...(commands.length ? [`These replace it, in every project: ${commands.join('; ')}`] : []),
    ];
    return { id: 'gemini.allowed-tools', status: 'warning', message: `${file}: ${key} ${harm}.`, fix: fix.join(' ') };
  });
}

/** The entry may come from a stranger's project, so it is offered only where it is safe to paste into any shell. */
function replacement(entry: string): string | undefined {
  const [, tool = entry, prefix] = /^([\w-]+)\((.*)\)$/.exec(entry) ?? [];
  const isShell = [SHELL_TOOL, 'ShellTool'].includes(tool);
  const subject = parseSubject(isShell ? (prefix ?? SHELL_TOOL) : tool);
  const isPlain = /^(?!-)[\p{L}\p{N} _.,:=+@*/\\-]+(?<!\\)$/u.test(subject.name);
  if (!isPlain || (!isShell && subject.kind !== 'tool')) return undefined;
  return `toastbell approvals allow "${subject.name}"${riskOf(subject) ? ' --force' : ''}`;
}

function policyFindings(): Finding[] {
  const warning = { id: 'gemini.policy', status: 'warning' } as const;
  try {
    const policy = readPolicy();
    if (isBlank(policy.text)) return [];
    const file = policyFile();
    const paths = pathsWithoutOurs();
    const problems = [
      mendRulesStep() && {
        status: 'fault' as const,
        message: `The rules in ${file} can outrank a deny rule of yours, or plan mode's ban.`,
        fix: 'Run "toastbell doctor --fix".',
        repair: () => mendRulesStep()?.plan(openJournal(), { repair: true }).apply(),
      },
      ...policy.rules.map(liftedDenial).map((lifted) => lifted && { status: 'fault' as const, ...lifted }),
      policy.hasBom && {
        message: `Gemini CLI ignores ${file}: it starts with a byte order mark.`,
        fix: 'Run "toastbell doctor --fix".',
        repair: () => writeSettingsText(policyFile(), readPolicy().text),
      },
      paths && {
        message: `Gemini CLI ignores ${file}: policyPaths in ${paths.file} replaces its folder.`,
        fix: `Add ${JSON.stringify(dirname(file))} to policyPaths.`,
      },
      !isAllOurs(policy) && {
        message: `${file} holds rules or comments of your own, and "toastbell uninstall" removes the whole file.`,
        fix: 'Move them to another file in that folder.',
      },
    ];
    return problems.flatMap((problem) => (problem ? { ...warning, ...problem } : []));
  } catch (error) {
    if (error instanceof UserError) return [{ ...warning, message: error.message, fix: error.fix }];
    throw error;
  }
}

function pathsWithoutOurs(): { file: string } | undefined {
  const layers = settingLayers('policyPaths', process.cwd()).filter(({ value }) => items(value).length > 0);
  const isOurs = (path: string): boolean => [policyFile(), dirname(policyFile())].some((own) => !relative(path, own));
  return policyPaths().some(isOurs) ? undefined : layers[0];
}
