// Payloads come from other programs, so any field may be missing or of another type.
import { attempt } from '../system/errors.ts';

export type Payload = Readonly<Record<string, unknown>>;

export const text = (value: unknown): string => (typeof value === 'string' ? value : '');

export const number = (value: unknown): number => (typeof value === 'number' ? value : NaN);

export const fields = (value: unknown): Payload => (typeof value === 'object' && value ? (value as Payload) : {});

export const items = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const time = (value: unknown): number | undefined => Date.parse(text(value)) || undefined;

/** A model's error may be, or end in, the JSON body of its reply, which may hold another such body. */
export function errorText(message: string): string {
  const [start, end] = [message.indexOf('{'), message.lastIndexOf('}') + 1];
  const body = fields(start >= 0 && attempt(() => JSON.parse(message.slice(start, end))));
  const words =
    text(fields(body.error).message) ||
    text(body.message) ||
    text(body.detail) ||
    text(body.error) ||
    text(fields(items(body.detail)[0]).msg);
  return words ? message.slice(0, start) + errorText(words) + message.slice(end) : message;
}
