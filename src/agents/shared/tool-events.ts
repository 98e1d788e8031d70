// Several agents have the same events and tools under the same or similar names. Each adds what is its own.
import type { Detail } from '../../message/detail.ts';
import type { AgentEvent } from '../../sessions/event.ts';
import { SAMPLE } from '../samples.ts';
import { fields, items, type Payload, text, time } from '../payload.ts';
import { countReplacement, fileRequest, lineCount, questionRequest, shortPath } from '../requests.ts';

export function translateToolEvent(event: string, payload: Payload, requestOf = toolRequest): AgentEvent | undefined {
  const [sessionId, cwd] = [text(payload.session_id), text(payload.cwd)];
  if (!sessionId) return undefined;
  const session = { sessionId, cwd, transcript: text(payload.transcript_path), sentAt: time(payload.timestamp) };
  const request = (): Detail => requestOf(text(payload.tool_name), fields(payload.tool_input), cwd);
  const said = text(payload.last_assistant_message);

  switch (text(payload.hook_event_name) || event) {
    case 'UserPromptSubmit':
      if (text(payload.prompt).startsWith('<task-notification>'))
        return { ...session, kind: 'working', isBackground: true };
      return { ...session, kind: 'working', startsTurn: true };
    case 'PermissionRequest':
      return { ...session, kind: fields(payload.tool_input).questions ? 'question' : 'approval', request: request() };
    case 'PreToolUse':
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { ...session, kind: 'working', request: request() };
    case 'Stop':
      // Another Stop follows when the background work has ended.
      if (items(payload.background_tasks).some(isRunning)) return { ...session, kind: 'working', isBackground: true };
      return {
        ...session,
        kind: 'done',
        request: { action: 'answer', text: said },
        isRepeat: payload.stop_hook_active === true,
      };
    case 'StopFailure':
      return { ...session, kind: 'failed', request: { action: 'say', text: said || text(payload.error) } };
    case 'Interrupt':
      return { ...session, kind: 'idle' };
    case 'SessionEnd':
      return { ...session, kind: 'end' };
    default:
      return undefined;
  }
}

const isRunning = (task: unknown): boolean => /^(running|pending)$/.test(text(fields(task).status));

/** By the tool's arguments, which vary less between agents and versions than its name. */
export function toolRequest(tool: string, input: Payload, cwd: string): Detail {
  const [, server, serverTool] = /^mcp__(.+?)__(.+)/.exec(tool) ?? [];
  if (server) return { action: 'tool', text: `${server} › ${serverTool}` };
  if (/^exit_?plan_?mode$/i.test(tool)) return { action: 'plan', text: '' };
  if (text(input.command)) return { action: 'run', text: text(input.command) };
  if (text(input.url)) return { action: 'fetch', text: text(input.url) };

  const path = text(input.file_path) || text(input.notebook_path) || text(input.path);
  const file = path && shortPath(path, cwd);
  if (file && 'new_string' in input)
    return fileRequest('edit', file, ...countReplacement(text(input.old_string), text(input.new_string)));
  if (file && 'content' in input) return fileRequest('write', file, lineCount(text(input.content)), 0);
  const subject = file || text(input.query) || text(input.description);
  return questionRequest(input) ?? { action: 'tool', text: `${tool} ${subject}`.trim() };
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
