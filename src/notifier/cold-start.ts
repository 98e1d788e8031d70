import { findAgent } from '../agents/list.ts';
import type { Address } from '../client/address.ts';
import { startNotifier } from '../client/start.ts';
import { messageOf } from '../errors.ts';
import { logEvent } from '../records/event-log.ts';
import { agentBehind, originOfCaller, ownTerminalEnv } from '../terminal/origin.ts';
import { type Hook, parsePayload, plainArrival, takeIn } from './intake.ts';
import { spool } from './spool.ts';

interface Attempt {
  readonly address: Address | undefined;
  /** A script tried first, and may have used up stdin. */
  readonly isSecondTry: boolean;
  readonly wasSent: boolean;
}

/** Leaves an event that no notifier has confirmed, and starts one, which also replaces one that hangs. */
export function leaveForNotifier(hook: Hook & { pid: number }, { address, isSecondTry, wasSent }: Attempt): void {
  try {
    const origin = originOfCaller(agentBehind(hook.pid), ownTerminalEnv());
    const agent = findAgent(hook.agent);
    const isLost = agent && isSecondTry && !parsePayload(hook.payload);
    const arrival = isLost ? plainArrival(agent, hook.event, { cwd: process.cwd() }, origin) : takeIn(hook, origin);
    const sentTo = isLost || wasSent ? address?.socket : undefined;
    startNotifier(arrival && spool({ arrival, at: Date.now(), sentTo }));
  } catch (error) {
    logEvent({ event: hook.event, note: `the notifier could not be started: ${messageOf(error)}` });
  }
}
