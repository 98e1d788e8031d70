// Why a value was not taken, in a form that the page can put into its own language.
import { RefusedValue } from '../config/input.ts';
import { UnusableConfig } from '../config/read.ts';

export interface Refusal {
  readonly kind: RefusedValue['kind'] | 'unusableConfig' | 'other';
  /** In English: what the setting takes, or what else went wrong. */
  readonly detail?: string | undefined;
}

/** Throws any other error again. */
export function refusalOf(error: unknown): { refusal: Refusal } {
  if (error instanceof RefusedValue) return { refusal: { kind: error.kind, detail: error.fix } };
  if (error instanceof UnusableConfig) return { refusal: { kind: 'unusableConfig' } };
  throw error;
}
