// The user's own hooks, which are named but never changed.
import { type Finding, type Problem, topic } from '../../finding.ts';
import { items } from '../../payload.ts';
import { settingLayers } from '../settings.ts';
import { notifies, printsText } from './commands.ts';
import { hooksInSettings, isOurs, type ListedHook } from './listed-hooks.ts';
import { matcherFix } from './matchers.ts';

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
