import type { Step } from '../setup/engine/step.ts';

/** What `toastbell approvals` needs of an agent. */
export interface Approvals {
  list(): ApprovalList;
  warnings(): string[];
  allow(typed: string, options: { force?: boolean }): Change;
  ask(typed: string): Change;
  remove(typed: string): Change;
  setMode(mode: string): Change;
  setYolo(isOn: boolean): Change;
  /** Take all of toastbell's rules away. */
  removalSteps(): Step[];
}

export interface ApprovalList {
  readonly mode: string;
  readonly yolo: boolean;
  readonly file: string;
  readonly rules: readonly { decision: 'allow' | 'ask'; kind: 'tool' | 'command'; name: string }[];
  /** Those that the user has written into our file. */
  readonly otherRules: readonly unknown[];
  readonly warnings: readonly string[];
}

/** A change to make, and how things then stand. */
export interface Change {
  readonly step: Step;
  readonly outcome: string;
}
