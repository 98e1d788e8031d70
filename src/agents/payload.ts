// Payloads come from other programs, so any field may be missing or of another type.

export type Payload = Readonly<Record<string, unknown>>;

export const text = (value: unknown): string => (typeof value === 'string' ? value : '');

export const fields = (value: unknown): Payload => (typeof value === 'object' && value ? (value as Payload) : {});

export const items = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const time = (value: unknown): number | undefined => Date.parse(text(value)) || undefined;
