// Any program or web page can open these, so they carry a session's random id and nothing else.
// src/entries/launchers/launcher.js checks the same shape before it starts anything.

export type Action = 'focus' | 'snooze';

export const actionUri = (action: Action, id: string): string => `toastbell://${action}/${id}`;

export function parseActionUri(uri: string): { action: Action; id: string } | undefined {
  const [, action, id] = /^toastbell:\/\/(focus|snooze)\/([0-9a-f]{16})\/?$/.exec(uri) ?? [];
  return id ? { action: action as Action, id } : undefined;
}
