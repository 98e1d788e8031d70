import type { Request, Signal } from '../../alert.ts';
import { attempt } from '../../errors.ts';
import { fields, type Payload, text } from '../payload.ts';
import { shortPath } from '../requests.ts';
import { logOf } from './session-log.ts';

export function translate(event: string, payload: Payload): Signal | undefined {
  const [sessionId, cwd] = [text(payload.sessionId), text(payload.cwd)];
  if (!sessionId) return undefined;
  const transcript = text(payload.transcriptPath) || logOf(sessionId);
  const sentAt = Number(payload.timestamp) || undefined;
  const session = { sessionId, cwd, transcript, sentAt };

  switch (event) {
    case 'userPromptSubmitted':
      return { ...session, kind: 'working', startsTurn: true };
    case 'notification':
      if (payload.notification_type === 'elicitation_dialog') {
        return { ...session, kind: 'question' };
      }
      if (payload.notification_type !== 'permission_prompt') return undefined;
      return { ...session, kind: 'approval', request: requestIn(text(payload.message), cwd) };
    case 'postToolUse':
      return { ...session, kind: 'working', request: requestOfTool(fields(payload.toolArgs), cwd) };
    case 'agentStop':
      return {
        ...session,
        kind: 'done',
        isRepeat: payload.stop_hook_active === true,
      };
    case 'errorOccurred':
      // The turn goes on after a tool's error.
      if (payload.errorContext === 'tool_execution') return undefined;
      return {
        ...session,
        kind: 'failed',
        request: { action: 'say', text: errorText(text(fields(payload.error).message)) },
      };
    case 'sessionEnd':
      return { ...session, kind: 'end' };
    default:
      return undefined;
  }
}

function requestIn(message: string, cwd: string): Request {
  const [, lead, subject = ''] = /^(Run command|Edit file): (.*)/s.exec(message) ?? [];
  if (!lead) return { action: 'say', text: message };
  return lead === 'Run command' ? { action: 'run', text: subject } : { action: 'edit', text: shortPath(subject, cwd) };
}

/** As its notification would have put it. Any other tool answers whatever was asked. */
function requestOfTool({ command, path }: Payload, cwd: string): Request | undefined {
  if (text(path)) return { action: 'edit', text: shortPath(text(path), cwd) };
  return text(command) ? { action: 'run', text: text(command) } : undefined;
}

/** A model's error comes as its JSON body. */
const errorText = (message: string): string => text(fields(attempt(() => JSON.parse(message))).message) || message;
