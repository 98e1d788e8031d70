import type { Detail } from '../../message/detail.ts';
import type { AgentEvent } from '../../sessions/event.ts';
import { readWindowsCopy } from '../../platform/wsl/windows-copy.ts';
import { errorText, fields, number, type Payload, text } from '../payload.ts';
import { requestKey, shortPath } from '../requests.ts';
import { hasLog, logOf } from './session-log.ts';

export function translate(event: string, payload: Payload): AgentEvent | undefined {
  const [sessionId, cwd] = [text(payload.sessionId), text(payload.cwd)];
  // A subagent has a session id, prompts and stops of its own. Its requests come under its parent's id.
  if (!sessionId || (payload.parentAgentId && event !== 'notification')) return undefined;
  const transcript = text(payload.transcriptPath) || logOf(sessionId);
  const sentAt = number(payload.timestamp) || undefined;
  const session = { sessionId, cwd, transcript, sentAt };

  switch (event) {
    case 'userPromptSubmitted':
      return { ...session, kind: 'prompt', task: text(payload.prompt) };
    case 'notification':
      if (payload.notification_type === 'elicitation_dialog')
        return { ...session, kind: 'question', isCertain: true, requestKey: requestKey('ask_user') };
      if (payload.notification_type !== 'permission_prompt') return undefined;
      return { ...session, kind: 'approval', isCertain: true, ...keyed(detailIn(text(payload.message), cwd)) };
    case 'postToolUse': {
      const key = keyed(detailOfTool(fields(payload.toolArgs), cwd)).requestKey;
      // With no key it closes every request. Where there is a log, that tells which one is over.
      return {
        ...session,
        kind: 'progress',
        requestKey: key ?? (isWatched(transcript) ? requestKey(payload.toolName) : undefined),
      };
    }
    case 'agentStop':
      return { ...session, kind: 'done', isRepeat: payload.stop_hook_active === true };
    case 'errorOccurred':
      // The turn goes on after a tool's error, and may after a model's: the log then tells.
      if (payload.errorContext === 'tool_execution' || isWatched(transcript)) return undefined;
      return {
        ...session,
        kind: 'failed',
        detail: { action: 'say', text: errorText(text(fields(payload.error).message)) },
      };
    case 'sessionEnd':
      // A script's run is gone before its log is looked at.
      return { ...session, kind: payload.reason === 'error' && isWatched(transcript) ? 'failed' : 'end' };
    default:
      return undefined;
  }
}

/** The Windows side of WSL reads no Linux files. */
const isWatched = (log: string): boolean => hasLog(log) && !readWindowsCopy();

/** Its notification gives neither an id nor the tool's input, only the command or the file. */
const keyed = (detail: Detail | undefined): Pick<AgentEvent, 'detail' | 'requestKey'> => ({
  detail,
  requestKey: detail && requestKey(detail),
});

function detailIn(message: string, cwd: string): Detail {
  const [, lead, subject = ''] = /^(Run command|Edit file): (.*)/s.exec(message) ?? [];
  if (!lead) return { action: 'say', text: message };
  return lead === 'Run command' ? { action: 'run', text: subject } : { action: 'edit', text: shortPath(subject, cwd) };
}

/** As its notification would have put it. */
function detailOfTool({ command, path }: Payload, cwd: string): Detail | undefined {
  if (text(path)) return { action: 'edit', text: shortPath(text(path), cwd) };
  return text(command) ? { action: 'run', text: text(command) } : undefined;
}
