import type { Detail } from '../../message/detail.ts';
import type { AgentEvent } from '../../sessions/event.ts';
import { errorText, fields, items, type Payload, text, time } from '../payload.ts';
import { countChanges, fileDetail, planDetail, questionDetail, requestKey, shortPath } from '../requests.ts';
import { lastTurn, pendingCall, pendingPlan } from './transcript.ts';

/** The calls of one reply ask within milliseconds. It asks again only when those have been answered. */
const BATCH_MS = 500;
const NO_TEXT = '[no response text]';

export function translate(event: string, payload: Payload): AgentEvent | undefined {
  const sessionId = text(payload.session_id);
  if (!sessionId) return undefined;
  const [cwd, transcript, sentAt] = [text(payload.cwd), text(payload.transcript_path), time(payload.timestamp)];
  const session = { sessionId, cwd, transcript, sentAt };

  switch (text(payload.hook_event_name) || event) {
    case 'SessionStart':
      return { ...session, kind: 'start', replacesSession: payload.source !== 'startup' };
    case 'SessionEnd':
      return { ...session, kind: 'end' };
    case 'Notification': {
      const details = fields(payload.details);
      const kind = details.type === 'ask_user' ? 'question' : 'approval';
      return {
        ...session,
        kind,
        isCertain: true,
        requestKey: requestKey(identityOf(details)),
        answersBefore: sentAt && sentAt - BATCH_MS,
        detail: detailOf(details, session),
      };
    }
    case 'AfterAgent': {
      const { turnMs, error } = lastTurn(transcript, sentAt);
      const answer = text(payload.prompt_response);
      const turn = { ...session, turnMs, task: text(payload.prompt), isRepeat: payload.stop_hook_active === true };
      if (error || answer === NO_TEXT)
        return { ...turn, kind: 'failed', detail: { action: 'say', text: errorText(error ?? '') } };
      return { ...turn, kind: 'done', detail: { action: 'answer', text: answer } };
    }
    default:
      return undefined;
  }
}

/** An edit comes with the whole file twice over, which its diff stands for. */
const identityOf = (details: Payload): unknown =>
  details.type === 'exec'
    ? text(details.command).trim()
    : { ...details, originalContent: undefined, newContent: undefined };

function detailOf(
  details: Payload,
  { sessionId, cwd, transcript }: Record<'sessionId' | 'cwd' | 'transcript', string>,
): Detail | undefined {
  switch (details.type) {
    case 'exec':
      return { action: 'run', text: text(details.command) };
    case 'edit': {
      const file = shortPath(text(details.filePath) || text(details.fileName), cwd);
      const diff = text(details.fileDiff);
      const hunks = diff.slice(diff.indexOf('\n@@') + 1);
      return fileDetail(details.originalContent ? 'edit' : 'create', file, ...countChanges(hunks));
    }
    case 'mcp':
      return { action: 'tool', text: `${text(details.serverName)} › ${text(details.toolName)}` };
    case 'ask_user':
      return questionDetail(pendingCall(transcript, 'ask_user'));
    case 'exit_plan_mode':
      return planDetail(pendingPlan(transcript, sessionId));
    case 'sandbox_expansion':
      return { action: 'sandbox', text: text(pendingCall(transcript, 'run_shell_command').command) };
    default: {
      const urls = items(details.urls).map(text).join(' ');
      if (urls) return { action: 'fetch', text: urls };
      return { action: 'say', text: [details.title, details.prompt].map(text).filter(Boolean).join(': ') };
    }
  }
}
