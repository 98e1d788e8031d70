// What only Codex's transcript tells.
import type { Detail } from '../../message/detail.ts';
import type { Session } from '../../sessions/session.ts';
import { errorText, fields, text } from '../payload.ts';
import { recordsFromEnd } from '../transcript.ts';

/** PermissionRequest then fires though nobody is asked. */
export function isReviewedByModel(transcript: string): boolean {
  for (const { type, payload } of recordsFromEnd(transcript)) {
    if (type === 'turn_context') return fields(payload).approvals_reviewer === 'auto_review';
  }
  return false;
}

/** A model's error ends the turn with no event. */
export function failure({ transcript = '' }: Session): Detail | undefined {
  const [last] = recordsFromEnd(transcript);
  const { type, error } = fields(last?.payload);
  return type === 'task_complete' && error
    ? { action: 'say', text: errorText(text(fields(error).message)) }
    : undefined;
}
