// Any program or web page can open these, so they carry a session's random id or an answer's token, and nothing else.
// src/entries/launchers/launcher.js checks the same shape before it starts anything.

export type Action = 'focus' | 'snooze' | 'review' | 'answer';

export const actionUri = (action: Action, id: string): string => `toastbell://${action}/${id}`;

export function parseActionUri(uri: string): { action: Action; id: string } | undefined {
  const [, path] = /^toastbell:\/\/((?:focus|snooze|review)\/[0-9a-f]{16}|answer\/[0-9a-f]{32})\/?$/.exec(uri) ?? [];
  const [action, id] = path?.split('/') ?? [];
  return id ? { action: action as Action, id } : undefined;
}
