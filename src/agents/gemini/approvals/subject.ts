import { UsageError } from '../../../system/errors.ts';

/** What a rule is about: one of Gemini's tools, or every shell command that starts with a text. */
export interface Subject {
  readonly kind: 'tool' | 'command';
  readonly name: string;
}

export const SHELL_TOOL = 'run_shell_command';

/** Those that plan mode never bans. */
export const PLAN_MODE_TOOLS = [
  'read_file',
  'list_directory',
  'glob',
  'grep_search',
  'web_fetch',
  'google_web_search',
  'activate_skill',
  'read_mcp_resource',
  'list_mcp_resources',
];

const TOOLS = [
  ...PLAN_MODE_TOOLS,
  SHELL_TOOL,
  'write_file',
  'replace',
  'read_many_files',
  'invoke_agent',
  'write_todos',
  'enter_plan_mode',
  'exit_plan_mode',
];

export function parseSubject(typed: string): Subject {
  const name = typed.trim();
  if (!name) throw new UsageError('The command is empty.', 'Name the start of a command, such as "npm test".');
  if (TOOLS.includes(name) || /^mcp_[\w.:*-]+$/.test(name)) return { kind: 'tool', name };
  const operator = /[;&|<>`$(){}\p{Cc}]/u.exec(name)?.[0];
  if (operator) {
    throw new UsageError(
      `A rule cannot hold ${JSON.stringify(operator)}: Gemini CLI judges each part of a command line by itself.`,
      'Give each command its own rule, without shell operators.',
    );
  }
  if (/(^|[\s:])\*$/.test(name)) {
    throw new UsageError('A rule has no wildcards.', 'Leave out the "*": a rule covers whatever follows its words.');
  }
  return { kind: 'command', name };
}

export const describeSubject = ({ kind, name }: Subject): string =>
  kind === 'tool' ? `the tool ${name}` : `commands that start with "${name}"`;
