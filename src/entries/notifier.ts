// The one process per user that owns state and timers. The first hook starts it, and it exits when idle.
import { findAgent } from '../agents/list.ts';
import { isUsersOwn, lineageOf } from '../notifier/callers.ts';
import { startService } from '../notifier/service.ts';
import { platform } from '../platform/platform.ts';
import { desktop } from '../platform/desktop.ts';
import type { SessionEvent } from '../sessions/event.ts';
import { FRESH_MS } from '../sessions/requests.ts';
import type { Report, Stream } from '../transport/protocol.ts';
import { releaseStartLock } from '../transport/start.ts';
import { withdrawNotification } from '../channels/desktop.ts';
import { logAbout } from '../channels/log.ts';
import { neverWaitForLocks } from '../settings-files/disk.ts';
import { onError, startLoop } from '../notifier/surroundings.ts';
import { activate } from '../notifier/activate.ts';
import { removeLeftButtons } from '../notifier/telegram-left.ts';
import { parsePayload, sessionEventOf, takeIn, withAncestors, withLateDetail } from '../notifier/intake.ts';
import { isPublished, listen, newAddress, randomId, unpublish, yieldToRunning } from '../transport/listen.ts';
import { meetingFor } from '../notifier/sample-reports.ts';
import { followTerminalUpdate } from '../setup/follow-terminal.ts';
import { type Caller, createNotifierServer } from '../transport/server.ts';
import { readSpool, release, spool } from '../transport/spool.ts';

const IDLE_MS = 15 * 60_000;
const STALE_MS = 10 * 60_000;
const ORPHAN_CHECK_MS = 30_000;

async function main(): Promise<void> {
  neverWaitForLocks();
  if (await yieldToRunning()) return;
  const address = newAddress();
  const service = startService(startLoop);
  const { loop, answers, hooks, stream, nearLinks, farLinks } = service;
  const isNeeded = (): unknown =>
    loop.isWatching || connections.size > 0 || farLinks.count > 0 || desktop.awaitsClick?.();
  const idle = setInterval(() => isNeeded() || stop(), IDLE_MS).unref();
  const connections = new Set<Pick<Stream<never>, 'close'>>();
  const keep = (open: Stream<never>): void => (connections.add(open), open.onClose(() => connections.delete(open)));
  const isUsers = ({ provenPid }: Caller): boolean => isUsersOwn(provenPid(), loop.board.sessions);
  const takenFiles = new Set<string | undefined>();

  /** `file` holds the event until the board does. */
  function dispatch(event: SessionEvent, file?: string): Promise<Report | undefined> {
    idle.refresh();
    takenFiles.add(file);
    const ready = Promise.all([withLateDetail(event), followTerminalUpdate(event.origin), hooks.arrivalOf(event.id)]);
    const taken = ready.then(([whole]) => loop.dispatch(withAncestors(whole, loop.board.sessions)));
    const report = taken.finally(() => (release(file), takenFiles.delete(file))).then((stored) => stored.report);
    if (event.test) meetingFor(event.sessionId).settle(report);
    return report;
  }

  function catchUp(): null {
    for (const { event, at, sentTo, file } of readSpool()) {
      if (file && takenFiles.has(file)) continue;
      const age = Date.now() - at;
      if (age >= STALE_MS) logAbout(event, event.kind, 'dropped: no notifier started within ten minutes');
      if (age >= STALE_MS || sentTo === address.socket) release(file);
      // A request that has lain here may have been answered since.
      else void dispatch({ ...event, isCertain: event.isCertain && age < FRESH_MS }, file);
    }
    void loop.refresh();
    return null;
  }

  /** The process ends once what is under way has finished. */
  function stop(): null {
    service.stop();
    unpublish(address);
    server.close();
    for (const open of connections) open.close();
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
      const event = takeIn(hook, origin);
      const file = event && spool({ event, at: Date.now() });
      takenFiles.add(file);
      // The agent waits for its answer, so that leaves first.
      if (event) setImmediate(() => void dispatch(event, file));
    },
    streams: {
      board({ surface }, open, { provenPid }) {
        keep(open);
        stream.add({ stream: open, surface, lineage: lineageOf(surface && provenPid()) });
      },
      wait({ agent, id, payload }, open, { env }) {
        keep(open);
        const parsed = parsePayload(Buffer.from(payload));
        hooks.add(id, parsed && findAgent(agent)?.answer?.ofHook?.(parsed, { env }), open);
      },
    },
    channels: {
      near(channel, caller) {
        keep(channel);
        nearLinks.add(channel, caller.origin());
      },
      far(channel, { provenPid }) {
        keep(channel);
        const pid = provenPid();
        // Sessions that came over a link stay here, or two machines that link to each other would make a loop.
        farLinks.add({ channel, covers: ({ far }) => !far, mayAnswer: () => isUsersOwn(pid, loop.board.sessions) });
      },
    },
    calls: {
      review: ({ token, isRevealed }, caller) => (isUsers(caller) && answers.review(token, isRevealed)) || null,
      press: (press, caller) => (isUsers(caller) ? answers.press(press) : 'refused'),
      ping: catchUp,
      stop,
      act: ({ id, action }) => service.act(id, action),
      report: async (sessionId) => (await meetingFor(sessionId).result) ?? null,
      links: () => ({ machines: nearLinks.states, desktops: farLinks.count }),
      async send({ title, body, cwd, bus }, caller) {
        const origin = caller.origin();
        const detail = { action: 'say', text: body } as const;
        return (await dispatch(
          sessionEventOf(
            { kind: 'message', sessionId: randomId(), cwd, title, detail },
            { ...origin, env: { ...origin.env, ...bus } },
          ),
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
  removeLeftButtons().catch(onError);
  catchUp();
  desktop.listen?.({
    onActivate: (uri) => void activate(uri, { press: (press) => answers.press(press) }),
    sessionOf: (id) => loop.board.sessions.find((session) => session.id === id),
    onLost(id) {
      const isDue = loop.board.sessions.some((session) => session.id === id && session.shown);
      void (isDue ? loop.showAgain(id) : withdrawNotification(id));
    },
  });
}

process.on('uncaughtException', onError);
main().catch(onError);
