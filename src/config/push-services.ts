/** Each is on once its `key` is set. */
export const PUSH_SERVICES = {
  ntfy: { name: 'ntfy', key: 'push.ntfy.url' },
  webhook: { name: 'the webhook', key: 'push.webhook.url' },
  slack: { name: 'Slack', key: 'push.slack.url' },
  discord: { name: 'Discord', key: 'push.discord.url' },
  telegram: { name: 'Telegram', key: 'push.telegram.token' },
} as const;
