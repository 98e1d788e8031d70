// The two kinds of denial that no rule in the user's policy folder can stay below:
// an extension's, and one of the lowest priority in a file that Gemini reads later.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { attempt } from '../../../system/errors.ts';
import { fields, items, type Payload, text } from '../../payload.ts';
import { extensionFiles, laterFiles, userFiles } from './files.ts';
import { LOWEST, type Rule } from './policy.ts';
import { SHELL_TOOL } from './subject.ts';

/** Says where this rule would lift a denial, if anywhere. */
export function liftedDenial(rule: Rule): { message: string; fix: string } | undefined {
  const denials = (file: string): Payload[] =>
    tablesAt(file).filter((table) => table.decision === 'deny' && mayOverlap(table, rule));
  const message = (file: string): string => `The rule ${rule.decision} "${rule.name}" outranks a deny rule in ${file}.`;
  const tied = laterFiles().find((file) => denials(file).some(({ priority }) => priority === LOWEST));
  if (tied) return { message: message(tied), fix: 'Give that deny rule a priority of 1 or more.' };
  const extension = extensionFiles().find((file) => !denials(file).every(isRepeated));
  if (!extension) return undefined;
  return { message: message(extension), fix: 'Copy that deny rule to a file of your own in the policies folder.' };
}

const tablesAt = (file: string): Payload[] => items(attempt(() => parse(readFileSync(file, 'utf8')).rule)).map(fields);

const isRepeated = (denial: Payload): boolean =>
  userFiles().some((file) => tablesAt(file).some((table) => isDeepStrictEqual(table, denial)));

/** A pattern for the arguments is taken to match. */
function mayOverlap({ toolName, mcpName, commandPrefix }: Payload, { kind, name }: Rule): boolean {
  const tool = kind === 'tool' ? name : SHELL_TOOL;
  const tools = listOf(toolName).map((denied) => (mcpName ? `mcp_${text(mcpName)}_${denied}` : denied));
  if (!tools.some((denied) => startAlike(stem(denied), stem(tool)))) return false;
  if (kind === 'tool' || !commandPrefix) return true;
  return listOf(commandPrefix).some((prefix) => startAlike(`${prefix} `, `${name} `));
}

const listOf = (value: unknown): string[] => [value].flat().map(text);
/** A tool's name up to its wildcard, or else whole and closed by a space. */
const stem = (tool: string): string => `${tool} `.replace(/\*.*/, '');
const startAlike = (one: string, other: string): boolean => one.startsWith(other) || other.startsWith(one);
