// Several agents have the same events and tools under the same or similar names. Each adds what is its own.
import type { Detail } from '../../message/detail.ts';
import type { AgentEvent } from '../../sessions/event.ts';
import { SAMPLE } from '../samples.ts';
import { errorText, fields, items, type Payload, text, time } from '../payload.ts';
import {
  countReplacement,
  fileDetail,
  lineCount,
  planDetail,
  questionDetail,
  requestKey,
  shortPath,
} from '../requests.ts';

export const sessionFields = (payload: Payload): Omit<AgentEvent, 'kind'> => ({
  sessionId: text(payload.session_id),
  cwd: text(payload.cwd),
  subagent: text(payload.agent_id) || undefined,
  turnId: text(payload.turn_id) || text(payload.prompt_id) || undefined,
  transcript: text(payload.transcript_path),
  sentAt: time(payload.timestamp),
});

export function translateToolEvent(event: string, payload: Payload, detailOf = toolDetail): AgentEvent | undefined {
  const session = sessionFields(payload);
  const { sessionId, cwd, subagent } = session;
  if (!sessionId) return undefined;
  const [tool, input] = [text(payload.tool_name), fields(payload.tool_input)];
  const said = text(payload.last_assistant_message);

  switch (text(payload.hook_event_name) || event) {
    case 'UserPromptSubmit':
      if (text(payload.prompt).startsWith('<task-notification>'))
        return { ...session, kind: 'prompt', isAutomatic: true };
      return { ...session, kind: 'prompt', task: text(payload.session_title) || text(payload.prompt) };
    case 'PermissionRequest': {
      const kind = input.questions ? 'question' : 'approval';
      return { ...session, kind, requestKey: toolKey(subagent, tool, input), detail: detailOf(tool, input, cwd) };
    }
    case 'PreToolUse':
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { ...session, kind: 'progress', requestKey: toolKey(subagent, tool, input) };
    case 'Stop': {
      const running = runningTasks(payload);
      const hasCommand = running.some(isCommand);
      const hold = running.every(isCommand) ? (hasCommand ? 'command' : undefined) : 'agents';
      const isRepeat = payload.stop_hook_active === true;
      return { ...session, kind: 'done', detail: { action: 'answer', text: said }, isRepeat, hold, hasCommand };
    }
    case 'StopFailure': {
      const cause = said || text(payload.error).replace(/^\w+$/, (code) => code.replaceAll('_', ' '));
      return { ...session, kind: 'failed', detail: { action: 'say', text: errorText(cause) } };
    }
    case 'Interrupt':
      return { ...session, kind: 'interrupt' };
    case 'SessionEnd':
      return { ...session, kind: 'end' };
    default:
      return undefined;
  }
}

export const runningTasks = ({ background_tasks }: Payload): Payload[] =>
  items(background_tasks)
    .map(fields)
    .filter(({ status }) => status === 'running' || status === 'pending');
export const isCommand = ({ type }: Payload): boolean => type === 'shell' || type === 'monitor';
const isPlan = (tool: string): boolean => /^exit_?plan_?mode$/i.test(tool);

/** Between a request and its tool's end, agents drop or add these arguments, and all of a plan's. */
const CHANGING = new Set(['description', 'answers', 'annotations']);

export function toolKey(subagent: string | undefined, tool: string, input: Payload): string {
  const names = isPlan(tool) ? [] : Object.keys(input).filter((name) => !CHANGING.has(name));
  return requestKey(
    subagent,
    tool,
    names.toSorted().map((name) => [name, input[name]]),
  );
}

/** By the tool's arguments, which vary less between agents and versions than its name. */
export function toolDetail(tool: string, input: Payload, cwd: string): Detail {
  const [, server, serverTool] = /^mcp__(.+?)__(.+)/.exec(tool) ?? [];
  if (server) return { action: 'tool', text: `${server} › ${serverTool}` };
  if (isPlan(tool)) return planDetail(text(input.plan));
  if (text(input.command)) return { action: 'run', text: text(input.command) };
  if (text(input.url)) return { action: 'fetch', text: text(input.url) };

  const path = text(input.file_path) || text(input.notebook_path) || text(input.path);
  const file = path && shortPath(path, cwd);
  if (file && 'new_string' in input)
    return fileDetail('edit', file, ...countReplacement(text(input.old_string), text(input.new_string)));
  if (file && 'content' in input) return fileDetail('write', file, lineCount(text(input.content)), 0);
  const subject = file || text(input.query) || text(input.description);
  return questionDetail(input) ?? { action: 'tool', text: `${tool} ${subject}`.trim() };
}

export function sampleToolEvent(
  kind: 'approval' | 'done',
  session_id: string,
  cwd: string,
): { event: string; payload: Payload } {
  const [event, own] =
    kind === 'approval'
      ? ['PermissionRequest', { tool_name: 'Bash', tool_input: { command: SAMPLE.approval } }]
      : ['Stop', { last_assistant_message: SAMPLE.done }];
  return { event, payload: { session_id, cwd, hook_event_name: event, ...own } };
}
