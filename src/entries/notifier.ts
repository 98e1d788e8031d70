// The one process per user that owns state and timers. The first hook starts it, and it exits when idle.
import type { SessionEvent } from '../sessions/event.ts';
import { SAMPLE_PREFIX } from '../agents/samples.ts';
import type { Report } from '../transport/protocol.ts';
import { releaseStartLock } from '../transport/start.ts';
import { messageOf } from '../system/errors.ts';
import { logEvent } from '../channels/log.ts';
import { neverWaitForLocks } from '../settings-files/disk.ts';
import { Dispatcher } from '../notifier/loop.ts';
import { HandOver } from '../notifier/hand-over.ts';
import { sessionEventOf, takeIn, withLateRequest } from '../notifier/intake.ts';
import { isPublished, listen, newAddress, randomId, unpublish, yieldToRunning } from '../transport/listen.ts';
import { meetingFor } from '../notifier/sample-reports.ts';
import { createNotifierServer } from '../transport/server.ts';
import { unspool } from '../transport/spool.ts';
import { desktop } from '../platform/desktop.ts';
import { platform } from '../platform/platform.ts';

const IDLE_MS = 15 * 60_000;
const ORPHAN_CHECK_MS = 30_000;

const onError = (error: unknown): undefined => void logEvent({ event: 'notifier', note: `error: ${messageOf(error)}` });

async function main(): Promise<void> {
  neverWaitForLocks();
  if (await yieldToRunning()) return;
  const address = newAddress();
  const dispatcher = new Dispatcher(onError);
  const handOver = new HandOver((sessionEvent) => dispatcher.dispatch(sessionEvent));
  const idle = setInterval(() => dispatcher.isWatching || handOver.isWatching || stop(), IDLE_MS).unref();

  function dispatch(sessionEvent: SessionEvent): Promise<Report | undefined> {
    idle.refresh();
    const report = withLateRequest(sessionEvent).then((whole) => handOver.dispatch(whole));
    if (sessionEvent.sessionId.startsWith(SAMPLE_PREFIX)) meetingFor(sessionEvent.sessionId).settle(report);
    return report;
  }

  function catchUp(): null {
    for (const { sessionEvent, sentTo } of unspool()) if (sentTo !== address.socket) void dispatch(sessionEvent);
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
      const hasBetter = platform.windows?.hasBetterDesktop(pid) ?? false;
      if (hasBetter) stop();
      return hasBetter;
    },
    onHook(hook, origin) {
      const sessionEvent = takeIn(hook, origin);
      if (sessionEvent) void dispatch(sessionEvent);
    },
    calls: {
      ping: catchUp,
      stop,
      attend: (id) => dispatcher.attend(id) ?? null,
      report: async (sessionId) => (await meetingFor(sessionId).result) ?? null,
      async relay({ origin: { env, pid }, ...sessionEvent }, caller) {
        return (await dispatch({ ...sessionEvent, origin: { ...(pid && caller()), env } })) ?? null;
      },
      async send({ title, body, cwd }, caller) {
        const request = { action: 'say', text: body } as const;
        return (await dispatch(
          sessionEventOf({ kind: 'message', sessionId: randomId(), cwd, title, request }, caller()),
        ))!;
      },
    },
  });
  process.once('SIGTERM', stop);
  // Its home has been removed, or another notifier has taken over.
  setInterval(() => isPublished(address) || process.exit(unpublish(address)), ORPHAN_CHECK_MS).unref();
  desktop.prepare?.().catch(onError);
  // One that cannot be reached, as on a full disk, still shows what was left for it.
  await listen(server, address).catch((error: unknown) => onError(error) ?? stop());
  releaseStartLock();
  catchUp();
}

process.on('uncaughtException', onError);
main().catch(onError);
