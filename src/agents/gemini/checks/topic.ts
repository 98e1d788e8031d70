import type { Finding } from '../../../finding.ts';

export type Problem = Omit<Finding, 'id'>;

/** A topic's problems, or its one line that all is well. */
export const topic = (id: string, problems: readonly Problem[], allWell: string): Finding[] =>
  problems.length ? problems.map((problem) => ({ id, ...problem })) : [{ id, status: 'ok', message: allWell }];
