import type { Activity, Origin, Request, Signal } from '../../alert.ts';
import type { Session } from '../../attention/session.ts';
import { isWindows } from '../../home.ts';
import { argumentsOf } from '../../terminal/origin.ts';
import type { Agent } from '../agent.ts';
import { isOnPath } from '../hook-command.ts';
import { fields, type Payload, text } from '../payload.ts';
import { countChanges, endsAtOnce, fileRequest, shortPath } from '../requests.ts';
import { sampleToolEvent, toolRequest, translateToolEvent } from '../shared/tool-events.ts';
import { recordsFromEnd } from '../transcript.ts';
import { checkConfig, TRUST_ADVICE } from './checks.ts';
import { ringsItself } from './config.ts';
import { setup } from './hooks.ts';

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  ...setup,
  afterInstall: TRUST_ADVICE,
  isInstalled: () => isOnPath('codex'),
  translate,
  hidesTerminal,
  activity,
  ownChannel: (origin) => (ringsItself(origin.env) && !hidesTerminal(origin) ? 'bell' : undefined),
  sample: sampleToolEvent,
  checks: [checkConfig],
};

function translate(event: string, payload: Payload): Signal | undefined {
  const signal = translateToolEvent(event, payload, requestOf);
  return signal?.kind === 'approval' && isReviewedByModel(signal.transcript ?? '') ? undefined : signal;
}

function requestOf(tool: string, input: Payload, cwd: string): Request {
  if (tool !== 'apply_patch') return toolRequest(tool, input, cwd);
  const patch = text(input.command);
  const headers = [...patch.matchAll(/^\*\*\* (Add|Update|Delete) File: (.+)/gm)];
  const files = headers
    .slice(0, 20)
    .map(([, verb, file = '']) => `${shortPath(file, cwd)}${verb === 'Delete' ? ' ✕' : ''}`);
  return fileRequest(
    headers.every(([, verb]) => verb === 'Add') ? 'create' : 'edit',
    files.join(', '),
    ...countChanges(patch),
  );
}

/** The event then fires though nobody is asked. */
function isReviewedByModel(transcript: string): boolean {
  for (const { type, payload } of recordsFromEnd(transcript)) {
    if (type === 'turn_context') return fields(payload).approvals_reviewer === 'auto_review';
  }
  return false;
}

/** A model's error ends the turn with no event. */
function hasFailed(transcript: string): boolean {
  const [last] = recordsFromEnd(transcript);
  const { type, error } = fields(last?.payload);
  return type === 'task_complete' && Boolean(error);
}

/** The shared daemon has no console, and the variables of whichever terminal first started it. */
function hidesTerminal({ pid, shell }: Origin): boolean {
  return isWindows ? !shell : /\bapp-server\b/.test((pid && argumentsOf(pid)) || '');
}

function activity(session: Session, title: string): Activity | undefined {
  if (title.includes('Action Required')) return 'waiting';
  if (session.state !== 'waiting') return hasFailed(session.transcript ?? '') ? 'idle' : undefined;
  // Esc and the end of a tool each fire an event, so only a Yes to a slow tool is left for the title to tell.
  if (endsAtOnce(session)) return 'waiting';
  return title && session.notice?.isConfirmed ? 'working' : undefined;
}
