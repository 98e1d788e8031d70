/** What the user is told about. */
export type AlertKind = 'approval' | 'question' | 'done' | 'failed';

/** What is wanted, or what came of a turn. `say` is shown as it is; the others get a lead such as "Run:". */
export interface Detail {
  readonly action: 'run' | 'edit' | 'create' | 'write' | 'tool' | 'fetch' | 'plan' | 'sandbox' | 'say' | 'answer';
  readonly text: string;
}
