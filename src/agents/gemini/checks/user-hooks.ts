// The user's own hooks, which are named but never changed.
import { type Finding, type Problem, topic } from '../../finding.ts';
import { items } from '../../payload.ts';
import { settingLayers } from '../settings.ts';
import { notifies, printsText } from './commands.ts';
import { hooksInSettings, isOurs, type ListedHook } from './listed-hooks.ts';
import { attempt } from '../../../system/errors.ts';

export function checkUserHooks(): Finding[] {
  const cwd = process.cwd();
  const disabled = settingLayers('hooksConfig.disabled', cwd).flatMap(({ value }) => items(value));
  const hooks = hooksInSettings(cwd).filter((hook) => !isOurs(hook) && !disabled.includes(hook.name));
  const oldSwitches = settingLayers('hooks.enabled', cwd).map(({ file }): Problem => ({
    status: 'warning',
    message: `${file}: hooks.enabled is an old setting that has no effect.`,
    fix: 'Remove it. Hooks are on unless hooksConfig.enabled is false.',
  }));
  const problems = [...hooks.flatMap((hook) => problemsOf(hook, cwd)), ...oldSwitches];
  return topic('gemini.user-hooks', "No hook of yours in Gemini CLI's settings looks wrong.", problems);
}

function problemsOf(
  { file, event, matcher, name, command, path }: ListedHook & { file: string },
  cwd: string,
): Problem[] {
  const problems: Problem[] = [];
  // A command may hold a token, and a report gets pasted into public places.
  const hook = name === command ? `hook in group ${Number(path[2]) + 1}` : `hook ${JSON.stringify(name)}`;
  const add = (status: Problem['status'], what: string, fix: string): number =>
    problems.push({ status, message: `${file}: your ${event} ${hook} ${what}.`, fix });

  const doubles = event === 'Notification' || event === 'AfterAgent' ? notifies(command, cwd) : 'no';
  if (doubles === 'yes') add('fault', 'also rings or notifies, so each alert comes twice', 'Remove that hook.');
  if (doubles === 'perhaps') add('warning', 'may also ring or notify', 'If alerts come twice, remove that hook.');
  if (printsText(command)) {
    const fix = 'Print only JSON, or send the output to a file.';
    add('warning', 'prints to stdout, which Gemini shows in the chat or, if the hook fails, gives to the model', fix);
  }
  const fix = matcherFix(event, matcher);
  if (fix) add('warning', `never runs, as its matcher ${JSON.stringify(matcher)} matches nothing`, fix);
  return problems;
}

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
