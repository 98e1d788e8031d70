// Payloads come from other programs, so any field may be missing or of another type.
import { attempt } from '../system/errors.ts';

export type Payload = Readonly<Record<string, unknown>>;

export const text = (value: unknown): string => (typeof value === 'string' ? value : '');

export const fields = (value: unknown): Payload => (typeof value === 'object' && value ? (value as Payload) : {});

export const items = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const time = (value: unknown): number | undefined => Date.parse(text(value)) || undefined;

/** A model's error may come as the JSON body of its reply. */
export function errorText(message: string): string {
  const body = fields(attempt(() => JSON.parse(message)));
  return text(fields(body.error).message) || text(body.message) || message;
}
