import type { Detail } from '../../message/detail.ts';
import type { AgentEvent } from '../../sessions/event.ts';
import { errorText, fields, items, number, type Payload, text } from '../payload.ts';
import { countChanges, fileDetail, questionDetail, shortPath } from '../requests.ts';
import { testOf } from '../samples.ts';

export function translate(event: string, payload: Payload): AgentEvent | undefined {
  const [sessionId, cwd, request] = [text(payload.sessionId), text(payload.cwd), fields(payload.request)];
  if (!sessionId) return undefined;
  const subagent = text(payload.subagent) || undefined;
  const session = { sessionId, cwd, subagent, sentAt: number(payload.sentAt) || undefined };
  const requestKey = text(request.id);
  // With --auto, and in a script's run, OpenCode asks and then answers itself.
  const asked = { ...session, requestKey, mayFlicker: !testOf(payload), endsWithEvent: true };

  switch (event) {
    case 'prompt':
      return { ...session, kind: 'prompt', task: text(payload.prompt) };
    case 'permission':
      return { ...asked, kind: 'approval', detail: permissionDetail(request, cwd) };
    case 'question':
      return { ...asked, kind: 'question', detail: questionDetail(request) };
    case 'answered':
      return { ...session, kind: 'progress', requestKey };
    case 'done':
      return { ...session, kind: 'done', detail: { action: 'answer', text: text(payload.answer) } };
    case 'failed':
      return { ...session, kind: 'failed', detail: { action: 'say', text: errorText(text(payload.error)) } };
    case 'interrupt':
    case 'end':
      return { ...session, kind: event };
    default:
      return undefined;
  }
}

/** A diff without the headers that name its files. */
const hunksOf = (diff: string): string => diff.replaceAll(/^Index: .*\n=+\n--- .*\n\+\+\+ .*$/gm, '');

function permissionDetail({ permission, patterns, metadata }: Payload, cwd: string): Detail {
  const { command, filepath, diff, url } = fields(metadata);
  if (permission === 'bash' && text(command)) return { action: 'run', text: text(command) };
  if (permission === 'webfetch' && text(url)) return { action: 'fetch', text: text(url) };
  if (permission === 'edit' && text(filepath))
    return fileDetail('edit', shortPath(text(filepath), cwd), ...countChanges(hunksOf(text(diff))));
  const subjects = items(patterns).filter((pattern) => pattern !== '*');
  return { action: 'tool', text: [permission, ...subjects].map(text).join(' ') };
}
