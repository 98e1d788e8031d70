import type { Finding } from '../finding.ts';

export type Problem = Omit<Finding, 'id'>;

export const warning = (message: string, fix: string): Problem => ({ status: 'warning', message, fix });
export const fault = (message: string, fix: string): Problem => ({ status: 'fault', message, fix });
export const unknown = (message: string): Problem => ({ status: 'unknown', message });

/** A topic's problems or, where it has none, its one line of good news. */
export function topic(id: string, allIsWell: string, candidates: readonly (Problem | false | undefined)[]): Finding[] {
  const problems = candidates.flatMap((problem) => (problem ? [{ id, ...problem }] : []));
  return problems.length > 0 ? problems : [{ id, status: 'ok', message: allIsWell }];
}
