import type { AgentObservation, AgentEvent } from '../../sessions/event.ts';
import { type Origin, platform } from '../../platform/platform.ts';
import type { Detail } from '../../message/detail.ts';
import type { Session } from '../../sessions/session.ts';
import type { Agent } from '../agent.ts';
import { isOnPath } from '../hook-command.ts';
import { type Payload, text } from '../payload.ts';
import { countChanges, fileDetail, isQuick, shortPath } from '../requests.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { sampleToolEvent, toolDetail, translateToolEvent } from '../shared/tool-events.ts';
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
  observe,
  ownChannel: (origin) => (ringsItself(origin.env) && !hidesTerminal(origin) ? 'bell' : undefined),
  sample: sampleToolEvent,
  checks: [
    () => checkSyntax({ id: 'codex', name: 'Codex', dialect: 'strict' }, codexFile('hooks.json')),
    () => checkConfig(requirementsFile()),
  ],
};

function translate(event: string, payload: Payload): AgentEvent | undefined {
  const translated = translateToolEvent(event, payload, detailOf);
  if (translated?.kind === 'approval' && isReviewedByModel(translated.transcript ?? '')) return undefined;
  // Esc and the end of a tool each fire an event.
  const endsWithEvent = translated?.detail && isQuick(translated.detail);
  // A subagent's transcript is not the session's.
  return translated && { ...translated, endsWithEvent, ...(translated.subagent && { transcript: undefined }) };
}

function detailOf(tool: string, input: Payload, cwd: string): Detail {
  if (tool !== 'apply_patch') return toolDetail(tool, input, cwd);
  const patch = text(input.command);
  const headers = [...patch.matchAll(/^\*\*\* (Add|Update|Delete) File: (.+)/gm)];
  const files = headers
    .slice(0, 20)
    .map(([, verb, file = '']) => `${shortPath(file, cwd)}${verb === 'Delete' ? ' ✕' : ''}`);
  return fileDetail(
    headers.every(([, verb]) => verb === 'Add') ? 'create' : 'edit',
    files.join(', '),
    ...countChanges(patch),
  );
}

/** The shared daemon has no console, and the variables of whichever terminal first started it. */
function hidesTerminal({ pid, shell }: Origin): boolean {
  return platform.windows ? !shell : /\bapp-server\b/.test((pid && platform.argumentsOf(pid)) || '');
}

function observe(session: Session, title: string): AgentObservation {
  const isAnswered = title && session.requests.some(({ isConfirmed }) => isConfirmed) && session.state === 'waiting';
  return {
    state: title.includes('Action Required') ? 'waiting' : isAnswered ? 'working' : undefined,
    failure: failure(session),
  };
}
