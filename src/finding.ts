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
