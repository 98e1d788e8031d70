import type { Agent } from './agent.ts';
import { gemini } from './gemini/index.ts';

/** The first is the one that a plain `install` connects. */
export const agents: readonly [Agent, ...Agent[]] = [gemini];

export const findAgent = (id: string | undefined): Agent | undefined => agents.find((agent) => agent.id === id);
