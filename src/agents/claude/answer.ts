// Its PermissionRequest hook waits beside the dialog, and prints the user's decision.
import { diffLines } from 'diff';
import type { Answer, Answering, Offer } from '../answer.ts';
import { fields, items, type Payload, text } from '../payload.ts';
import { argumentsText, marked, partsOf, questionsOf } from '../shared/offers.ts';

const PLAN_TOOL = 'ExitPlanMode';
const DIFF_MS = 100;

export const answer: Answering = {
  ofHook(payload, { env }) {
    // A subagent shows no dialog while its hook waits, and a script's run shows none at all.
    const isUnattended = env.CLAUDE_CODE_SESSION_ATTENDED === '0' || env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');
    if (payload.agent_id || isUnattended || !text(payload.tool_name)) return undefined;
    const suggestion = ruleSuggestion(payload);
    return {
      ...offerOf(text(payload.tool_name), fields(payload.tool_input), text(payload.cwd)),
      rule: suggestion && describeRule(suggestion),
      output: (given) => ({
        hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: decision(given, payload, suggestion) },
      }),
    };
  },
};

/** Whatever argument has no part of its own is listed, so that nothing is left out. */
function offerOf(tool: string, input: Payload, folder: string): Offer {
  if (tool === 'AskUserQuestion') return { parts: [], questions: questionsOf(input.questions) };
  if (tool === PLAN_TOOL && text(input.plan)) return { parts: partsOf({ plan: text(input.plan) }) };
  if (tool === 'Bash' || tool === 'PowerShell') {
    const { command, description, ...rest } = input;
    const isPlain = Object.keys(rest).every((name) => name === 'timeout' || name === 'run_in_background');
    const parts = partsOf({
      command: text(command),
      reason: text(description),
      folder,
      arguments: argumentsText(rest),
    });
    return { parts, wholeText: isPlain ? text(command) : undefined };
  }
  if (tool === 'Edit' || tool === 'Write') {
    const { file_path, old_string, new_string, content, replace_all, ...rest } = input;
    const diff = diffOf(text(old_string), text(new_string ?? content));
    const more = argumentsText({ ...rest, ...(replace_all === true && { replace_all }) });
    return { parts: partsOf({ tool, file: text(file_path), diff, arguments: more }) };
  }
  const wholeText = tool === 'WebFetch' ? text(input.url) : undefined;
  return { parts: partsOf({ tool, arguments: argumentsText(input), folder }), wholeText };
}

function diffOf(before: string, after: string): string {
  const changes = diffLines(before, after, { timeout: DIFF_MS });
  if (!changes) return marked('-', before) + marked('+', after);
  return changes.map(({ added, removed, value }) => marked(added ? '+' : removed ? '-' : ' ', value)).join('');
}

/** Its suggestions may also change the mode, which toastbell never does. */
const ruleSuggestion = ({ permission_suggestions }: Payload): Payload | undefined =>
  items(permission_suggestions)
    .map(fields)
    .find(({ type, behavior, rules }) => type === 'addRules' && behavior === 'allow' && items(rules).length > 0);

const DESTINATIONS: Readonly<Record<string, string>> = {
  localSettings: '.claude/settings.local.json',
  projectSettings: '.claude/settings.json',
  userSettings: '~/.claude/settings.json',
};

function describeRule({ rules, destination }: Payload): string {
  const listed = items(rules)
    .map(fields)
    .map(({ toolName, ruleContent }) => text(toolName) + (ruleContent ? `(${text(ruleContent)})` : ''));
  return `${listed.join(', ')} → ${DESTINATIONS[text(destination)] ?? text(destination)}`;
}

function decision(given: Answer, { tool_name, tool_input }: Payload, suggestion: Payload | undefined): object {
  const input = fields(tool_input);
  if (given.choice === 'deny') return { behavior: 'deny', message: given.words || 'The user has denied this.' };
  if (given.choice === 'reply') {
    const answers = questionsOf(input.questions).map((question, index) => [
      question.text,
      given.replies[index]?.join(', '),
    ]);
    return { behavior: 'allow', updatedInput: { ...input, answers: Object.fromEntries(answers) } };
  }
  if (given.choice === 'always') return { behavior: 'allow', updatedPermissions: [suggestion] };
  if (tool_name !== PLAN_TOOL) return { behavior: 'allow' };
  // A plan ignores a bare allow, and without the mode the session would go on to accept every edit.
  const mode = { type: 'setMode', mode: 'default', destination: 'session' };
  return { behavior: 'allow', updatedInput: input, updatedPermissions: [mode] };
}
