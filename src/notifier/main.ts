// The one process per user that owns state and timers. The first hook starts it, and it exits when idle.
import type { Arrival } from '../alert.ts';
import { SAMPLE_PREFIX } from '../samples.ts';
import type { Report } from '../client/protocol.ts';
import { releaseStartLock } from '../client/start.ts';
import { messageOf } from '../errors.ts';
import { isWindows } from '../home.ts';
import { logEvent } from '../records/event-log.ts';
import { neverWaitForLocks } from '../steps/disk.ts';
import { sessionOf } from '../windows/processes.ts';
import { toastAddon } from '../windows/toasts.ts';
import { hasWin32 } from '../windows/win32.ts';
import { Dispatcher } from './dispatcher.ts';
import { HandOver } from './hand-over.ts';
import { arrivalOf, takeIn, withLateRequest } from './intake.ts';
import { isPublished, listen, newAddress, randomId, unpublish, yieldToRunning } from './listen.ts';
import { meetingFor } from './sample-reports.ts';
import { createNotifierServer } from './server.ts';
import { unspool } from './spool.ts';

const IDLE_MS = 15 * 60_000;
const ORPHAN_CHECK_MS = 30_000;

const onError = (error: unknown): undefined => void logEvent({ event: 'notifier', note: `error: ${messageOf(error)}` });

async function main(): Promise<void> {
  neverWaitForLocks();
  if (await yieldToRunning()) return;
  const address = newAddress();
  const dispatcher = new Dispatcher(onError);
  const handOver = new HandOver((arrival) => dispatcher.dispatch(arrival));
  const idle = setInterval(() => dispatcher.isWatching || handOver.isWatching || stop(), IDLE_MS).unref();

  function dispatch(arrival: Arrival): Promise<Report | undefined> {
    idle.refresh();
    const report = withLateRequest(arrival).then((whole) => handOver.dispatch(whole));
    if (arrival.sessionId.startsWith(SAMPLE_PREFIX)) meetingFor(arrival.sessionId).settle(report);
    return report;
  }

  function catchUp(): null {
    for (const { arrival, sentTo } of unspool()) if (sentTo !== address.socket) void dispatch(arrival);
    dispatcher.look();
    return null;
  }

  /** The process ends once what is under way has finished. */
  function stop(): null {
    dispatcher.stop();
    unpublish(address);
    server.close();
    return null;
  }

  const server = createNotifierServer({
    proof: address.proof,
    onError,
    givesWayTo(pid) {
      // One that was started over SSH cannot show toasts.
      const hasBetter = hasWin32() && sessionOf(process.pid) === 0 && pid > 0 && Boolean(sessionOf(pid));
      if (hasBetter) stop();
      return hasBetter;
    },
    onHook(hook, origin) {
      const arrival = takeIn(hook, origin);
      if (arrival) void dispatch(arrival);
    },
    calls: {
      ping: catchUp,
      stop,
      attend: (id) => dispatcher.attend(id) ?? null,
      report: async (sessionId) => (await meetingFor(sessionId).result) ?? null,
      async relay({ origin: { env, pid }, ...arrival }, caller) {
        return (await dispatch({ ...arrival, origin: { ...(pid && caller()), env } })) ?? null;
      },
      async send({ title, body, cwd }, caller) {
        const request = { action: 'say', text: body } as const;
        return (await dispatch(arrivalOf({ kind: 'message', sessionId: randomId(), cwd, title, request }, caller())))!;
      },
    },
  });
  process.once('SIGTERM', stop);
  // Its home has been removed, or another notifier has taken over.
  setInterval(() => isPublished(address) || process.exit(unpublish(address)), ORPHAN_CHECK_MS).unref();
  if (isWindows) toastAddon().catch(onError);
  // One that cannot be reached, as on a full disk, still shows what was left for it.
  await listen(server, address).catch((error: unknown) => onError(error) ?? stop());
  releaseStartLock();
  catchUp();
}

process.on('uncaughtException', onError);
main().catch(onError);
