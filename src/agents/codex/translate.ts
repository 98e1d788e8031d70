import type { AgentEvent } from '../../sessions/event.ts';
import { type Payload, text } from '../payload.ts';
import { isQuick, planDetail } from '../requests.ts';
import { translateToolEvent } from '../shared/tool-events.ts';
import { hookDetail } from './requests.ts';
import { isReviewedByModel, latestTurn, progress } from './rollout.ts';

export function translate(hooked: string, payload: Payload): AgentEvent | undefined {
  const name = text(payload.hook_event_name) || hooked;
  // PreToolUse is hooked for the question's tool alone.
  const asRequest = name === 'PreToolUse' && { hook_event_name: 'PermissionRequest' };
  const event = translateToolEvent(name, { ...payload, ...asRequest }, hookDetail);
  if (!event || isInternal(payload) || (event.subagent && event.kind === 'prompt')) return undefined;
  const { kind, detail, subagent, transcript = '' } = event;
  // A subagent has a transcript of its own.
  const own = { ...event, transcript: subagent ? undefined : transcript };

  switch (kind) {
    case 'prompt':
      return { ...own, replacesSession: transcript !== '' };
    case 'approval':
      // Esc and the end of a tool each fire an event.
      return isReviewedByModel(transcript) ? undefined : { ...own, endsWithEvent: detail && isQuick(detail) };
    case 'question':
      // Outside Plan mode the tool is refused, and nobody is asked.
      return latestTurn(transcript).mode === 'default' ? undefined : { ...own, endsWithEvent: true };
    case 'done': {
      const { plan, trigger } = latestTurn(transcript);
      return { ...own, ...(plan && { detail: planDetail(plan) }), ...(trigger === 'goal' && { hold: 'agents' }) };
    }
    case 'end': {
      // A `codex exec` that fails fires no other event.
      const { failure } = progress(transcript);
      return failure && latestTurn(transcript).trigger === 'exec' ? { ...own, kind: 'failed', detail: failure } : own;
    }
    default:
      return own;
  }
}

/** Codex tidies its memories in a session of its own. */
const isInternal = ({ transcript_path, cwd }: Payload): boolean =>
  transcript_path === null && /[\\/]memories(_v\d+)?$/.test(text(cwd));
