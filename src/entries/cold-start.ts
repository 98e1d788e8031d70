import type { SessionEvent } from '../sessions/event.ts';
import { findAgent } from '../agents/list.ts';
import type { Address } from '../transport/address.ts';
import { startNotifier } from '../transport/start.ts';
import { messageOf } from '../system/errors.ts';
import { logEvent } from '../channels/log.ts';
import { parsePayload, plainEvent, takeIn } from '../notifier/intake.ts';
import { spool, trimSpool } from '../transport/spool.ts';
import { ownTerminalEnv } from '../platform/variables.ts';
import { platform } from '../platform/platform.ts';
import type { Hook } from '../transport/protocol.ts';

export { reviveNotifier } from '../transport/revive.ts';

interface Attempt {
  readonly address: Address | undefined;
  /** A script tried first, and may have used up stdin. */
  readonly isSecondTry: boolean;
  readonly wasSent: boolean;
}

/** Leaves an event that no notifier has confirmed, and starts one, which also replaces one that hangs. */
export function leaveForNotifier(
  hook: Hook & { pid: number },
  { address, isSecondTry, wasSent }: Attempt,
): SessionEvent | undefined {
  try {
    const origin = platform.originOfCaller(platform.agentBehind(hook.pid), ownTerminalEnv());
    const agent = findAgent(hook.agent);
    const isLost = agent && isSecondTry && !parsePayload(hook.payload);
    const event = isLost ? plainEvent(agent, hook.event, { cwd: process.cwd() }, origin) : takeIn(hook, origin);
    const sentTo = isLost || wasSent ? address?.socket : undefined;
    const entry = event && { event, at: Date.now(), sentTo };
    trimSpool();
    startNotifier(entry && !spool(entry) ? { TOASTBELL_EVENT: JSON.stringify(entry) } : {});
    return event;
  } catch (error) {
    logEvent({ event: hook.event, note: `the notifier could not be started: ${messageOf(error)}` });
    return undefined;
  }
}
