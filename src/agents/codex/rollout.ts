// What only Codex's transcript tells.
import type { Detail } from '../../message/detail.ts';
import { attempt } from '../../system/errors.ts';
import { errorText, fields, type Payload, text } from '../payload.ts';
import { recordsFromEnd } from '../transcript.ts';

/** Few records follow a turn's end, so one that is not among these has not come. */
const LAST_RECORDS = 40;

/** PermissionRequest then fires though nobody is asked. */
export function isReviewedByModel(transcript: string): boolean {
  for (const { type, payload } of recordsFromEnd(transcript)) {
    if (type === 'turn_context') return fields(payload).approvals_reviewer === 'auto_review';
  }
  return false;
}

/** How the latest turn began, and the plan that it has proposed. */
export function latestTurn(transcript: string): { trigger?: unknown; mode?: unknown; plan?: string | undefined } {
  let plan: string | undefined;
  for (const { payload } of recordsFromEnd(transcript)) {
    const { type, item, turn_attribution, collaboration_mode_kind: mode } = fields(payload);
    if (type === 'item_completed' && fields(item).type === 'Plan') plan ??= text(fields(item).text);
    if (type === 'task_started') return { trigger: fields(turn_attribution).turn_trigger, mode, plan };
  }
  return {};
}

/** Whether the latest turn is over, and the model's error that ended it, which fires no event. */
export function progress(transcript: string): { state?: 'working' | 'idle'; failure?: Detail | undefined } {
  let count = 0;
  for (const { payload } of recordsFromEnd(transcript)) {
    const { type, error } = fields(payload);
    if (type === 'task_complete' || type === 'turn_aborted')
      return { state: 'idle', failure: error ? failureOf(fields(error)) : undefined };
    if (type === 'task_started' || ++count === LAST_RECORDS) return { state: 'working' };
  }
  return {};
}

/** An older review has been told of, and must not come back after a turn with no events, such as /compact. */
const NEW_REVIEW_MS = 5000;

/** A review fires no Stop. It has a transcript of its own, whose name ends in another thread's id. */
export function reviewAnswer(transcript: string, thread: string): Detail | undefined {
  if (!/[\da-f-]{36}\.jsonl$/.test(transcript) || transcript.includes(thread)) return undefined;
  for (const { payload, timestamp } of recordsFromEnd(transcript)) {
    const { type, error, last_agent_message: said } = fields(payload);
    if (Date.now() - Date.parse(text(timestamp)) > NEW_REVIEW_MS) break;
    if (type !== 'task_complete' || error) continue;
    const { overall_explanation: summary } = fields(attempt(() => JSON.parse(text(said))));
    return { action: 'answer', text: text(summary ?? said) };
  }
  return undefined;
}

export const failureOf = ({ message }: Payload): Detail => ({ action: 'say', text: errorText(text(message)) });
