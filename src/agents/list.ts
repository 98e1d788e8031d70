import { UsageError } from '../system/errors.ts';
import type { Agent } from './agent.ts';
import { antigravity } from './antigravity/index.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';
import { qwen } from './qwen/index.ts';

export const agents: readonly Agent[] = [gemini, antigravity, claude, codex, copilot, qwen, opencode];

/** Stands in where no agent is found or connected. */
export const defaultAgent = gemini;

export const findAgent = (id: string | undefined): Agent | undefined => agents.find((agent) => agent.id === id);

/** The values of `--agent`: ids, `all` or `none`, apart or joined by commas. */
export const parseAgents = (typed: readonly string[]): Agent[] =>
  typed
    .flatMap((list) => list.toLowerCase().split(','))
    .flatMap((id) => {
      const named = id === 'all' ? agents : id === 'none' ? [] : findAgent(id);
      if (named) return named;
      throw new UsageError(
        `There is no agent "${id}".`,
        `Choose from ${agents.map((agent) => agent.id).join(', ')} and all.`,
      );
    });
