// toastbell's policy file. Rules are added and taken out as text, so that whatever else it holds stays.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { attempt, messageOf, UserError } from '../../../system/errors.ts';
import { readSettingsText } from '../../../settings-files/settings-file.ts';
import { fields, items, type Payload, text as asText } from '../../payload.ts';
import { ownFiles, policyFile } from './files.ts';
import { PLAN_MODE_TOOLS, SHELL_TOOL, type Subject } from './subject.ts';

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

const HEADER = `# Written by "toastbell approvals". "toastbell uninstall" removes this file,
# so keep rules of your own in another file in this folder.
`;

/** Gemini takes the matching rule of the highest priority, so any other would outrank some deny rule of the user's. */
export const LOWEST = 0;

/** Even the lowest of the user's rules outranks Gemini's own bans, so a rule holds only in modes that have none. */
function modesOf({ decision, name }: Rule): string[] {
  const outsidePlan = ['default', 'autoEdit', 'yolo'];
  if (decision === 'allow') return outsidePlan;
  if (name === 'exit_plan_mode') return ['plan'];
  if (name === 'enter_plan_mode') return ['default', 'autoEdit'];
  return PLAN_MODE_TOOLS.includes(name) ? [...outsidePlan, 'plan'] : outsidePlan;
}

const subjectOf = ({ kind, name }: Rule): object =>
  kind === 'tool' ? { toolName: name } : { toolName: SHELL_TOOL, commandPrefix: name };

const tableOf = (rule: Rule): object => ({
  ...subjectOf(rule),
  // Gemini runs what it takes for a harmless command unasked, unless the rule has a pattern.
  ...(rule.decision === 'ask' && rule.name === SHELL_TOOL && { argsPattern: 'command' }),
  decision: rule.decision === 'ask' ? 'ask_user' : 'allow',
  priority: LOWEST,
  modes: modesOf(rule),
});

/** As 0.1.0 wrote it. */
const formerTableOf = (rule: Rule): object => ({
  ...subjectOf(rule),
  ...(rule.decision === 'ask'
    ? { decision: 'ask_user', priority: 960 }
    : { decision: 'allow', priority: 50, modes: ['default', 'autoEdit', 'yolo'] }),
});

function ruleOf(table: unknown): Rule | undefined {
  const { toolName, commandPrefix, decision } = fields(table);
  const rule: Rule = {
    decision: decision === 'allow' ? 'allow' : 'ask',
    kind: commandPrefix ? 'command' : 'tool',
    name: asText(commandPrefix ?? toolName),
  };
  return [tableOf(rule), formerTableOf(rule)].some((own) => isDeepStrictEqual({ ...fields(table) }, own))
    ? rule
    : undefined;
}

export function readPolicy(): Policy {
  const [first = HEADER, second] = ownFiles().map(readSettingsText);
  return policyIn(second ? `${first}\n${second.replace(/^\uFEFF/, '').replace(HEADER, '')}` : first);
}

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
      `Correct line ${String(fields(error).line)}, then try again.`,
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

/** Gives our rules the lowest priority and, as the first of equals wins, puts them after any stricter rule. */
export function ranked(text: string): string {
  const tables = tablesIn(text).map(fields);
  const strictness = ({ decision }: Payload): number => ['allow', 'ask_user', 'deny'].indexOf(asText(decision));
  const outranks = (table: Payload, index: number): boolean =>
    table.priority !== LOWEST ||
    tables.slice(index).some((later) => later.priority === LOWEST && strictness(later) > strictness(table));
  if (!tables.some((table, index) => ruleOf(table) && outranks(table, index))) return text;
  const { rules } = policyIn(text);
  const once = [...new Map(rules.map((rule) => [`${rule.decision} ${rule.name}`, rule])).values()];
  const asksFirst = ['ask', 'allow'].flatMap((kind) => once.filter(({ decision }) => decision === kind));
  return asksFirst.reduce(withRule, once.reduce(withoutRule, text));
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
    'Move your own rules to another file in that folder, then try again.',
  );
}
