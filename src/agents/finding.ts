/** What one of the doctor's checks found. */
export interface Finding {
  /** Stable, such as "gemini.hooks-enabled". */
  readonly id: string;
  /**
   * - fault: an alert is lost or doubled, or an agent is harmed
   * - warning: alerts arrive, but by a fallback or with less
   * - unknown: the check cannot be made here
   */
  readonly status: 'ok' | 'fault' | 'warning' | 'unknown';
  /** One line that stands by itself, with the file where there is one. */
  readonly message: string;
  /** What the user should do. */
  readonly fix?: string | undefined;
  /** What `--fix` does. Only for what is broken, never for what the user has switched off on purpose. */
  readonly repair?: (() => unknown) | undefined;
}

/** A check only reads. Where it throws, the doctor reports that as a fault. */
export type Check = () => Finding[] | Promise<Finding[]>;

export type Problem = Omit<Finding, 'id'>;

export const warning = (message: string, fix: string): Problem => ({ status: 'warning', message, fix });
export const fault = (message: string, fix: string): Problem => ({ status: 'fault', message, fix });
export const unknown = (message: string): Problem => ({ status: 'unknown', message });

/** A topic's problems or, where it has none, its one line of good news. */
export function topic(id: string, allIsWell: string, candidates: readonly (Problem | false | undefined)[]): Finding[] {
  const problems = candidates.flatMap((problem) => (problem ? [{ id, ...problem }] : []));
  return problems.length > 0 ? problems : [{ id, status: 'ok', message: allIsWell }];
}
