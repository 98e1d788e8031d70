// Shows each session's notification on its own desktop, and hears what the user does with it.
import { pathToFileURL } from 'node:url';
import { escapeMarkup } from '../../message/markup.ts';
import { actionUri } from '../../system/action-uri.ts';
import { messageOf } from '../../system/errors.ts';
import { packageFile } from '../../system/package.ts';
import type { Desktop, DesktopListener, Notification } from '../desktop.ts';
import { isWsl } from '../os.ts';
import { play } from '../unix/sound.ts';
import { ownTerminalEnv, type TerminalEnv } from '../variables.ts';
import { busSockets } from './bus-address.ts';
import type { Bus } from './bus.ts';
import { type Posted, posted, remember } from './server-ids.ts';

const channel = 'notification';
const LONGEST_ANSWER_MS = 3000;
/** How long servers usually show a notification that may expire. */
const USUAL_STAY_MS = 10_000;
const [NEVER_EXPIRES, SERVERS_CHOICE] = [0, -1];

const buses = new Map<string, Promise<Bus>>();
/** The last that was asked for under each id, until the server has it or it is withdrawn. */
const wanted = new Map<string, Notification>();
/** The buttons of those that can be clicked. They never leave memory, as a URI may hold a secret. */
const clickable = new Map<string, Notification['buttons']>();
/** Each URI that an id's notification has offered. Its place is its key, so a replaced button is never taken for a new one. */
const offered = new Map<string, string[]>();
let lastSocket: string | undefined;
let listener: DesktopListener | undefined;

export const notificationServer: Desktop = {
  channel,
  play,
  async show(notification, _withSound, env) {
    try {
      await inTime(post(await findBus(env), notification));
      return { channel, status: 'ok', detail: 'shown by the notification server' };
    } catch (error) {
      if (!hasDesktop()) return { channel, status: 'skipped', detail: 'there is no desktop here' };
      throw error;
    }
  },
  withdraw,
  withdrawAll: () => Promise.allSettled([...posted().keys()].map(withdraw)),
  awaitsClick: () => [...posted().keys()].some((id) => clickable.has(id)),
  listen(given) {
    listener = given;
    for (const [id, { socket, stays, at }] of posted()) {
      // Many servers tell of a click only to the connection that sent the notification.
      const mayBeUp = stays || Date.now() - at < USUAL_STAY_MS;
      busAt(socket).then(
        () => mayBeUp && !clickable.has(id) && given.onLost(id),
        () => clickable.has(id) || forget(id),
      );
    }
  },
};

/** WSL has a display, but no notification server. */
export const hasDesktop = (): boolean => !isWsl() && Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Throws where no server answers on this process's own desktop. */
export const pingServer = async (): Promise<unknown> => inTime((await findBus({})).call('GetServerInformation'));

/** A session with no bus of its own, as under cron or from a login that has ended, gets the last one in use. */
async function findBus(env: TerminalEnv): Promise<Bus> {
  const sockets = [...busSockets(env), ...(lastSocket ? [lastSocket] : []), ...busSockets(ownTerminalEnv())];
  const causes: string[] = [];
  for (const socket of new Set(sockets)) {
    const bus = await inTime(busAt(socket)).catch((error: unknown) => void causes.push(messageOf(error)));
    if (bus) return bus;
  }
  throw new Error(`no session bus: ${causes[0]?.replaceAll('\0', '@') ?? 'DBUS_SESSION_BUS_ADDRESS names no socket'}`);
}

function busAt(socket: string): Promise<Bus> {
  const postedHere = (): [string, Posted][] => [...posted()].filter(([, one]) => one.socket === socket);
  const open = async (): Promise<Bus> =>
    (await import('./bus.ts')).openBus(socket, {
      onSignal,
      onNewServer: () => postedHere().forEach(([id, { stays }]) => (stays ? listener?.onLost(id) : forget(id))),
      onServerGone: () => postedHere().forEach(([id]) => clickable.delete(id)),
      onClose: () => buses.delete(socket),
    });
  if (!buses.has(socket)) buses.set(socket, open());
  return buses.get(socket)!;
}

async function post(bus: Bus, notification: Notification): Promise<void> {
  const { id, title, body, footer, stays = false } = notification;
  wanted.set(id, notification);
  const capabilities = await bus.capabilities();
  // Some servers show the title alone, and nobody should allow a request unseen.
  const buttons = capabilities.includes('body') ? notification.buttons : [];
  const text = [body, footer].filter(Boolean).join('\n');
  const earlier = posted().get(id);
  const isHere = earlier !== undefined && earlier.server === bus.server();
  if (earlier && !isHere) close(earlier).catch(() => undefined);
  const uris = [...new Set([...(offered.get(id) ?? []), ...buttons.map(({ uri }) => uri)])];
  offered.set(id, uris);
  const { server, value } = await bus.call('Notify', 'susssasa{sv}i', [
    'toastbell',
    isHere ? earlier.number : 0,
    pathToFileURL(packageFile('dist', 'assets', 'icon-small.png')).href,
    title,
    capabilities.includes('body-markup') ? escapeMarkup(text) : text,
    ['default', notification.clickLabel ?? '', ...buttons.flatMap(({ label, uri }) => [`${uris.indexOf(uri)}`, label])],
    [['suppress-sound', ['b', true]]],
    stays ? NEVER_EXPIRES : SERVERS_CHOICE,
  ]);
  const shown: Posted = { socket: bus.socket, server, number: Number(value), stays, at: Date.now() };
  lastSocket = bus.socket;
  if (wanted.get(id) === notification) {
    wanted.delete(id);
    remember(id, shown);
    clickable.set(id, buttons);
    offered.set(id, uris);
  } else if (idOf(server, shown.number) !== id) {
    // A server that hung has shown it after it was withdrawn or replaced.
    await close(shown);
  }
}

const idOf = (server: string, number: unknown): string | undefined =>
  [...posted()].find(([, one]) => one.server === server && one.number === number)?.[0];

function onSignal(server: string, member: string, [number, key]: readonly unknown[]): void {
  const id = idOf(server, number);
  if (!id) return;
  if (member === 'NotificationClosed') return forget(id);
  if (member !== 'ActionInvoked') return;
  const uri = key === 'default' ? actionUri('focus', id) : offered.get(id)?.find((_, index) => `${index}` === key);
  if (!uri) return;
  if (key === 'default' || clickable.get(id)?.some((button) => button.uri === uri)) {
    // Not every server takes down what was clicked.
    close(posted().get(id)!).catch(() => undefined);
    forget(id);
  }
  listener?.onActivate(uri);
}

function forget(id: string): void {
  remember(id);
  clickable.delete(id);
  offered.delete(id);
}

async function withdraw(id: string): Promise<boolean> {
  const shown = posted().get(id);
  wanted.delete(id);
  if (shown) await inTime(close(shown)).finally(() => forget(id));
  return true;
}

async function close({ socket, server, number }: Posted): Promise<void> {
  const bus = await busAt(socket).catch(() => undefined);
  // A server may refuse a number that has just expired.
  if (bus && (!server || bus.server() === server))
    await bus.call('CloseNotification', 'u', [number]).catch(() => undefined);
}

function inTime<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('the desktop did not answer')), LONGEST_ANSWER_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
