import type { ShownState, AgentEvent } from '../../sessions/event.ts';
import { type Origin, platform } from '../../platform/platform.ts';
import type { Detail } from '../../message/detail.ts';
import type { Session } from '../../sessions/session.ts';
import type { Agent } from '../agent.ts';
import { isOnPath } from '../hook-command.ts';
import { type Payload, text } from '../payload.ts';
import { countChanges, endsAtOnce, fileRequest, shortPath } from '../requests.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { sampleToolEvent, toolRequest, translateToolEvent } from '../shared/tool-events.ts';
import { checkConfig, TRUST_ADVICE } from './checks.ts';
import { requirementsFile, ringsItself } from './config.ts';
import { codexFile, hookList } from './hooks.ts';
import { failure, isReviewedByModel } from './rollout.ts';

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  ...hookSetup(hookList),
  profileVariable: 'CODEX_HOME',
  profileFolder: () => codexFile(''),
  afterInstall: TRUST_ADVICE,
  isInstalled: () => isOnPath('codex'),
  translate,
  hidesTerminal,
  activity,
  failure,
  ownChannel: (origin) => (ringsItself(origin.env) && !hidesTerminal(origin) ? 'bell' : undefined),
  sample: sampleToolEvent,
  checks: [
    () => checkSyntax({ id: 'codex', name: 'Codex', dialect: 'strict' }, codexFile('hooks.json')),
    () => checkConfig(requirementsFile()),
  ],
};

function translate(event: string, payload: Payload): AgentEvent | undefined {
  const signal = translateToolEvent(event, payload, requestOf);
  if (signal?.kind === 'approval' && isReviewedByModel(signal.transcript ?? '')) return undefined;
  if (!signal || !payload.agent_id) return signal;
  // A subagent's prompt and transcript are not the session's.
  return signal.startsTurn ? undefined : { ...signal, transcript: undefined };
}

function requestOf(tool: string, input: Payload, cwd: string): Detail {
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

/** The shared daemon has no console, and the variables of whichever terminal first started it. */
function hidesTerminal({ pid, shell }: Origin): boolean {
  return platform.windows ? !shell : /\bapp-server\b/.test((pid && platform.argumentsOf(pid)) || '');
}

function activity(session: Session, title: string): ShownState | undefined {
  if (title.includes('Action Required')) return 'waiting';
  if (session.state !== 'waiting') return undefined;
  // Esc and the end of a tool each fire an event, so only a Yes to a slow tool is left for the title to tell.
  if (endsAtOnce(session)) return 'waiting';
  return title && session.notice?.isConfirmed ? 'working' : undefined;
}
