// What goes on behind a session's turns. Only a Stop lists it, so the last list is kept to compare the next with.
import type { AgentEvent } from '../../sessions/event.ts';
import { COMMAND_GRACE_MS } from '../../sessions/turns.ts';
import { fields, items, type Payload, text } from '../payload.ts';
import { isCommand, runningTasks } from '../shared/tool-events.ts';

interface Background {
  readonly tasks: readonly Payload[];
  readonly schedules: readonly Payload[];
  /** Until then the "finished" of that Stop may not have been shown. */
  readonly heldUntil: number;
  /** Each task that has ended wakes the agent for a turn of its own. This many of those turns are still to come. */
  wakesOwed?: number | undefined;
  wokenBy?: 'task' | 'schedule' | undefined;
}

/** A Stop cuts a schedule's prompt short. */
const PROMPT_START = 200;

const backgrounds = new Map<string, Background>();

export const hasSubagent = (transcript: string): boolean =>
  backgrounds.get(transcript)?.tasks.some((task) => !isCommand(task) && task.type !== 'teammate') ?? false;

export function withBackground(event: AgentEvent, payload: Payload): AgentEvent {
  const { kind, subagent, transcript = '' } = event;
  if (subagent) return event;
  if (kind === 'end') backgrounds.delete(transcript);
  if (kind === 'prompt') return atPrompt(event, text(payload.prompt), backgrounds.get(transcript));
  return kind === 'done' ? atStop(event, payload, transcript) : event;
}

function atPrompt(event: AgentEvent, prompt: string, before: Background | undefined): AgentEvent {
  if (!before) return event;
  const isScheduled = before.schedules.some(
    (schedule) => text(schedule.prompt).slice(0, PROMPT_START) === prompt.slice(0, PROMPT_START),
  );
  const cause = isScheduled ? 'schedule' : event.isAutomatic ? 'task' : undefined;
  before.wakesOwed = event.isAutomatic ? (before.wakesOwed ?? 0) - 1 : undefined;
  // A turn that takes the place of a held "finished" has to bring its own.
  before.wokenBy = performance.now() < before.heldUntil ? undefined : cause;
  return isScheduled ? { ...event, isAutomatic: true, task: undefined } : event;
}

function atStop(event: AgentEvent, payload: Payload, transcript: string): AgentEvent {
  const { tasks: earlier = [], wokenBy, wakesOwed: owed = -Infinity } = backgrounds.get(transcript) ?? {};
  const [tasks, schedules] = [runningTasks(payload), items(payload.session_crons).map(fields)];
  const wakesOwed = Math.max(0, owed + earlier.filter((task) => !isAmong(tasks)(task)).length) || undefined;
  // A server never ends, so it holds back "finished" for the turn that started it and no later one.
  const isServing = event.hold === 'command' && tasks.every(isAmong(earlier));
  const hold = wakesOwed ? 'agents' : isServing ? undefined : event.hold;
  // A monitor or a schedule will wake the agent again. The turn after its end is the end of the job.
  const isMonitoring = earlier.some(isMonitor) && earlier.every(isAmong(tasks));
  const isSilent = wokenBy === 'schedule' ? schedules.length > 0 : wokenBy === 'task' && isMonitoring;

  const heldUntil = hold && !isSilent ? performance.now() + COMMAND_GRACE_MS : 0;
  if (tasks.length + schedules.length > 0 || wakesOwed)
    backgrounds.set(transcript, { tasks, schedules, heldUntil, wakesOwed });
  else backgrounds.delete(transcript);
  const outlastsTurns = schedules.length > 0 || tasks.some(isMonitor);
  return { ...event, hold, isSilent, outlastsTurns };
}

const isMonitor = ({ type }: Payload): boolean => type === 'monitor';
const isAmong = (tasks: readonly Payload[]) => (task: Payload) => tasks.some(({ id }) => id === task.id);
