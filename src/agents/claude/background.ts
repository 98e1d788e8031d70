import { fields, items, type Payload, text } from '../payload.ts';

/** By session: the commands in the background at its last Stop, and those that were there before its last prompt. */
const sessions = new Map<string, { running: unknown[]; leftOver: unknown[] }>();

const isCommand = ({ type }: Payload): boolean => type === 'shell' || type === 'monitor';

export function notePrompt(sessionId: string): void {
  const commands = sessions.get(sessionId);
  if (commands) commands.leftOver = commands.running;
}

/** A command such as a server never ends. It holds back "finished" for the prompt that started it, and no later one. */
export function withoutLeftOvers(payload: Payload): Payload {
  if (!payload.background_tasks) return payload;
  const [sessionId, tasks] = [text(payload.session_id), items(payload.background_tasks).map(fields)];
  const leftOver = sessions.get(sessionId)?.leftOver ?? [];
  const running = tasks.filter(isCommand).map(({ id }) => id);
  if (running.length) sessions.set(sessionId, { running, leftOver });
  else sessions.delete(sessionId);
  return { ...payload, background_tasks: tasks.filter(({ id }) => !leftOver.includes(id)) };
}
