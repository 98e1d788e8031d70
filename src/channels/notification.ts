import type { Outcome } from '../platform/platform.ts';
import { messageOf } from '../system/errors.ts';

export type { Notification } from '../platform/desktop.ts';

export const failure = (channel: string, error: unknown): Outcome => ({
  channel,
  status: 'failed',
  detail: messageOf(error).slice(0, 300),
});
