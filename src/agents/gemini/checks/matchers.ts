import { attempt } from '../../../system/errors.ts';

/** On these events Gemini compares the whole matcher with one word. */
const TRIGGERS = new Map([
  ['SessionStart', ['startup', 'resume', 'clear']],
  ['SessionEnd', ['exit', 'clear', 'logout', 'prompt_input_exit', 'other']],
  ['PreCompress', ['manual', 'auto']],
]);

/** An MCP server's tools may have any name, so only names known to be wrong count: other agents', and Gemini's labels. */
const NOT_TOOL_NAMES =
  /^(Bash|Shell|(Multi|Notebook)?Edit|(Read|Write)(File)?|Grep|Glob|Task|TodoWrite|Web(Fetch|Search))$/;

/** What to write instead of a matcher that never matches. Events other than these ignore their matcher. */
export function matcherFix(event: string, matcher: string): string | undefined {
  if (matcher === '' || matcher === '*') return undefined;
  const triggers = TRIGGERS.get(event);
  if (triggers) return triggers.includes(matcher) ? undefined : `Use exactly one of ${triggers.join(', ')}, or "*".`;
  if (event !== 'BeforeTool' && event !== 'AfterTool') return undefined;
  const names = matcher.replace(/[$()^]/g, '').split('|');
  if (attempt(() => new RegExp(matcher)) && !names.every((name) => NOT_TOOL_NAMES.test(name))) return undefined;
  return 'Use a regular expression for Gemini\'s tool names, such as "run_shell_command|write_file|replace".';
}
