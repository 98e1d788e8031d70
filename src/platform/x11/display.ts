// Asks an X server on this computer about its windows. No program for that comes with every desktop.
import { connect } from 'node:net';
import { hostname } from 'node:os';
import { promisify } from 'node:util';
import x11, { type Client } from 'x11';
import findCookie from 'x11/lib/auth.js';

const ANSWER_MS = 500;
const MOST_WINDOWS = 1024;

export interface Look {
  /** The process whose window takes the keys. */
  readonly activePid: number | undefined;
  readonly inputAt: number;
}

export const lookAt = (env: NodeJS.ProcessEnv): Promise<Look> =>
  withDisplay(env, async (client, root) => {
    const [active] = await numbersOf(client, root, '_NET_ACTIVE_WINDOW');
    const saver = await promisify(client.require).call(client, 'screen-saver');
    const { idle } = await promisify(saver.QueryInfo)(root);
    return { activePid: active ? await ownerOf(client, active) : undefined, inputAt: Date.now() - idle };
  });

export const windowsOf = (pid: number, env: NodeJS.ProcessEnv): Promise<number[]> =>
  withDisplay(env, async (client, root) => {
    const windows = await numbersOf(client, root, '_NET_CLIENT_LIST');
    const owners = await Promise.all(windows.map((window) => ownerOf(client, window)));
    return windows.filter((_, index) => owners[index] === pid);
  });

const ownerOf = async (client: Client, window: number): Promise<number | undefined> =>
  (await numbersOf(client, window, '_NET_WM_PID'))[0];

async function numbersOf(client: Client, window: number, property: string): Promise<number[]> {
  const atom = await promisify(client.InternAtom).call(client, true, property);
  if (!atom) return [];
  const { data } = await promisify(client.GetProperty).call(client, 0, window, atom, 0, 0, MOST_WINDOWS);
  return Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(index * 4));
}

async function withDisplay<T>(
  { DISPLAY = '', XAUTHORITY = '' }: NodeJS.ProcessEnv,
  ask: (client: Client, root: number) => Promise<T>,
): Promise<T> {
  const [, number, screen = 0] = /^(?:unix)?:(\d+)(?:\.(\d+))?$/.exec(DISPLAY) ?? [];
  if (!number) throw new Error('it has no X display on this computer');
  const { authName: name, authData: data } = await cookieFor(number, XAUTHORITY);
  const stream = connect({ path: `/tmp/.X11-unix/X${number}`, signal: AbortSignal.timeout(ANSWER_MS) });
  return new Promise<T>((resolve, reject) => {
    stream.on('close', () => reject(new Error('its X display does not answer')));
    x11
      .createClient({ display: DISPLAY, stream, auth: { name, data }, disableBigRequests: true }, (error, display) => {
        if (error) return reject(error);
        // The library shares one cache of atoms among all displays, though each has its own numbers.
        display.client.atoms = {};
        ask(display.client, display.screen[Number(screen)]?.root ?? 0).then(resolve, reject);
      })
      .on('error', reject);
  }).finally(() => stream.destroy());
}

/** The library takes the file's name from this process's environment, at the moment of the call. */
function cookieFor(number: string, file: string): Promise<{ authName: string; authData: string }> {
  const own = process.env;
  process.env = { ...own, XAUTHORITY: file };
  const cookie = promisify(findCookie)(number, hostname(), 'Local');
  process.env = own;
  return cookie;
}
