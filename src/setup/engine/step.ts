import type { Journal } from './journal.ts';

/** One piece of the set-up. What it did is kept in the journal, from which it can be undone. */
export interface Step {
  /** Whose piece this is: "toastbell", "terminal" or an agent's id. */
  readonly owner: string;
  /** The file, folder or registry key that it changes. No two steps share one. */
  readonly target: string;
  /** Compares what is with what should be, and writes nothing. Throws a UserError where the target cannot be used. */
  plan(journal: Journal, options: PlanOptions): Plan;
  /** Takes back what is provably toastbell's, also where the journal has no record of it. */
  undo?(journal: Journal): Plan;
}

export interface PlanOptions {
  /** Also put back values that have vanished since they were set, as `doctor --fix` does. */
  readonly repair: boolean;
  /** Take toastbell's own copies for whole if they are there, as `status` does. */
  readonly atAGlance?: boolean;
}

export interface Plan {
  /** What `apply` would do, a short phrase each. Empty where the target is as it should be. */
  readonly changes: readonly string[];
  /** What is deliberately left as the user has it, and anything else that the user should know. */
  readonly notes: readonly string[];
  /** The changes as a unified diff, where the target is text. */
  diff(): string;
  apply(): void;
}
