// toastbell's policy file. Rules are added and taken out as text, so that whatever else it holds stays.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { attempt, messageOf, UserError } from '../../../errors.ts';
import { readSettingsText } from '../../../steps/settings-file.ts';
import { fields, items, text as asText } from '../../payload.ts';
import { geminiFile } from '../paths.ts';
import { SHELL_TOOL, type Subject } from './subject.ts';

export interface Rule extends Subject {
  readonly decision: 'allow' | 'ask';
}

export interface Policy {
  /** Without a byte order mark. */
  readonly text: string;
  readonly hasBom: boolean;
  readonly rules: readonly Rule[];
  /** Rules that the user has written or changed, as the file has them. */
  readonly otherRules: readonly unknown[];
}

export const policyFile = (): string => geminiFile('policies', 'toastbell.toml');

const HEADER = `# Written by "toastbell approvals". "toastbell uninstall" removes this file,
# so keep rules of your own in another file in this folder.
`;

const TERMS = {
  // Below the user's other rules. Any user rule outranks the ban on changes in plan mode, so that mode is left out.
  allow: { decision: 'allow', priority: 50, modes: ['default', 'autoEdit', 'yolo'] },
  // Above 950, at which Gemini saves "always allow".
  ask: { decision: 'ask_user', priority: 960 },
};

const tableOf = ({ kind, name, decision }: Rule): object => ({
  ...(kind === 'tool' ? { toolName: name } : { toolName: SHELL_TOOL, commandPrefix: name }),
  ...TERMS[decision],
});

function ruleOf(table: unknown): Rule | undefined {
  const { toolName, commandPrefix, decision } = fields(table);
  const rule: Rule = {
    decision: decision === 'allow' ? 'allow' : 'ask',
    kind: commandPrefix ? 'command' : 'tool',
    name: asText(commandPrefix ?? toolName),
  };
  return isDeepStrictEqual({ ...fields(table) }, tableOf(rule)) ? rule : undefined;
}

export const readPolicy = (): Policy => policyIn(readSettingsText(policyFile()) ?? HEADER);

export function policyIn(saved: string): Policy {
  const text = saved.replace(/^\uFEFF/, '');
  const tables = tablesIn(text);
  return {
    text,
    hasBom: text !== saved,
    rules: tables.flatMap((table) => ruleOf(table) ?? []),
    otherRules: tables.filter((table) => !ruleOf(table)),
  };
}

function tablesIn(text: string): readonly unknown[] {
  try {
    return items(parse(text).rule);
  } catch (error) {
    throw new UserError(
      `Gemini CLI ignores ${policyFile()}: ${messageOf(error).split('\n')[0]}.`,
      `Correct line ${String(fields(error).line)}, then run the command again.`,
    );
  }
}

export function withRule(text: string, rule: Rule): string {
  const block = `${text.endsWith('\n') ? '' : '\n'}\n${stringify({ rule: [tableOf(rule)] }).trim()}\n`;
  return checked(text + (text.includes('\r\n') ? block.replaceAll('\n', '\r\n') : block), [
    ...tablesIn(text),
    tableOf(rule),
  ]);
}

/** The comments in and around the rule stay. */
export function withoutRule(text: string, rule: Rule): string {
  const isIt = (table: unknown): boolean => isDeepStrictEqual(ruleOf(table), rule);
  // Each block starts with the blank line above its heading.
  const blocks = text.split(/(?<=\S[ \t]*\r?\n)(?=\s*\[\[)/);
  const kept = blocks.map((block) => (isIt(attempt(() => tablesIn(block)[0])) ? commentsIn(block) : block));
  return checked(
    kept.join(''),
    tablesIn(text).filter((table) => !isIt(table)),
  );
}

/** Whether the file holds nothing but what toastbell wrote. */
export const isAllOurs = ({ text, rules }: Policy): boolean =>
  isBlank(attempt(() => rules.reduce(withoutRule, text)) ?? text);

export const isBlank = (text: string): boolean => !text.replaceAll('\r', '').replace(HEADER, '').trim();

const commentsIn = (block: string): string =>
  [...block.matchAll(/"(?:\\.|[^"\\])*"|'[^']*'|(#[^\n]*\n?)/g)].map(([, comment]) => comment ?? '').join('');

/** An edit counts only if it leaves exactly the rules that it should. */
function checked(text: string, tables: readonly unknown[]): string {
  if (JSON.stringify(attempt(() => tablesIn(text))) === JSON.stringify(tables)) return text;
  throw new UserError(
    `Cannot change ${policyFile()}: its rules are not all [[rule]] tables. It was left as it is.`,
    'Move your own rules to another file in that folder, then run the command again.',
  );
}
