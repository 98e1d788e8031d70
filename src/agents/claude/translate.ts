import type { Origin } from '../../platform/platform.ts';
import { type AgentEvent, isRequest } from '../../sessions/event.ts';
import { type Payload, text } from '../payload.ts';
import { requestKey } from '../requests.ts';
import { sessionFields, translateToolEvent } from '../shared/tool-events.ts';
import { withBackground } from './background.ts';

export function translate(event: string, payload: Payload, origin: Origin = { env: {} }): AgentEvent | undefined {
  // Cursor runs Claude Code's hooks too.
  if ('cursor_version' in payload || !text(payload.session_id) || isNested(origin)) return undefined;
  const name = text(payload.hook_event_name) || event;
  if (name === 'Elicitation') return form(payload);
  if (name === 'Notification') return teammateRequest(payload);

  const common = translateToolEvent(event, payload);
  // Its payloads carry no time, and only a time tells this call's end from that of an earlier one like it.
  // The fraction keeps apart two requests of one millisecond, which would count as one.
  if (common && isRequest(common.kind)) return { ...common, sentAt: Date.now() + (performance.now() % 1) };
  const translated = common && withBackground(common, payload);
  return translated?.kind === 'done' && isPaneTeammate(payload, origin)
    ? { ...translated, isSilent: true }
    : translated;
}

/** A `claude -p` with no terminal, and with a variable that only the commands of another Claude Code have. */
const isNested = ({ env, tty }: Origin): boolean =>
  Boolean(env.CLAUDE_CODE_EXECPATH) && env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli' && tty === undefined;

/** A person's `claude --agent NAME` has the same payload, but is attended. */
const isPaneTeammate = ({ agent_type }: Payload, { env }: Origin): boolean =>
  Boolean(agent_type) && env.CLAUDE_CODE_ENTRYPOINT === 'cli' && env.CLAUDE_CODE_SESSION_ATTENDED === '0';

function form(payload: Payload): AgentEvent {
  const [server, message] = [text(payload.mcp_server_name), text(payload.message)];
  return {
    ...sessionFields(payload),
    kind: 'question',
    requestKey: requestKey(server, message),
    detail: { action: 'say', text: [server, message].filter(Boolean).join(': ') },
  };
}

/** A teammate in a pane asks in its lead's terminal, where only this event tells of it. */
function teammateRequest(payload: Payload): AgentEvent | undefined {
  if (payload.notification_type !== 'worker_permission_prompt') return undefined;
  const message = text(payload.message);
  return {
    ...sessionFields(payload),
    kind: 'approval',
    subagent: 'teammate',
    requestKey: requestKey(message),
    detail: { action: 'say', text: message },
  };
}
