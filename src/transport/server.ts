import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { type Origin, platform } from '../platform/platform.ts';
import { DESKTOP_VARIABLES, terminalEnv } from '../platform/variables.ts';
import { greeting } from './address.ts';
import { type Channel, channelOn } from './channel.ts';
import { isProven } from './identity.ts';
import type { Calls, Channels, Hook, Stream, Streams } from './protocol.ts';
import { readPayload } from './read-payload.ts';

const LONGEST_READ_MS = 3000;

export interface Caller {
  /** Undefined unless it has proved that it is that process. */
  provenPid(): number | undefined;
  readonly env: Origin['env'];
  origin(): Origin;
}

export type Handlers = {
  readonly [Name in keyof Calls]: (
    input: Parameters<Calls[Name]>[0],
    caller: Caller,
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};

export interface Service {
  readonly proof: string;
  readonly calls: Handlers;
  readonly streams: {
    readonly [Name in keyof Streams]: (
      input: Streams[Name][0],
      stream: Stream<Streams[Name][1]>,
      caller: Caller,
    ) => void;
  };
  readonly channels: {
    readonly [Name in keyof Channels]: (channel: Channel<Channels[Name][0], Channels[Name][1]>, caller: Caller) => void;
  };
  onHook(hook: Hook, origin: Origin): void;
  /** A notifier that the caller starts would serve it better, so this one stops. */
  givesWayTo(pid: number): boolean;
  onError(error: unknown): void;
}

export function createNotifierServer(service: Service): Server {
  // Our clients all ask before they send. Anything else is not one of them.
  return createServer((request) => request.destroy())
    .on('checkContinue', (request, response) => {
      serve(service, request, response).catch((error: unknown) => {
        request.destroy();
        service.onError(error);
      });
    })
    .on('upgrade', (request, socket) => {
      const name = request.url?.slice(1);
      if (name !== 'near' && name !== 'far') return void socket.destroy();
      service.channels[name](channelOn<never, unknown>(socket), callerOf(request));
      socket.write(greeting(service.proof));
    });
}

function callerOf({ headers }: IncomingMessage): Caller & { pid: number } {
  // Node reads headers as Latin-1, and the hooks send UTF-8.
  const header = (name: string): string =>
    Buffer.from(String(headers[`x-${name.toLowerCase()}`] ?? ''), 'latin1').toString();
  const [pid, env] = [Number(header('pid')), terminalEnv(header)];
  for (const name of DESKTOP_VARIABLES.filter(header)) process.env[name] ||= header(name);
  const provenPid = (): number | undefined => (isProven(pid, header('secret')) ? pid : undefined);
  return { pid, env, provenPid, origin: () => platform.originOfCaller(pid, env) };
}

async function serve(service: Service, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, route = '', agent = '', event = '', id] = (request.url ?? '').split('/');
  const caller = callerOf(request);
  const { pid, env } = caller;
  if (service.givesWayTo(pid)) return void request.destroy();
  const acknowledge = (): unknown => request.socket.write(greeting(service.proof));
  const answer = (value: unknown): void => {
    const body = `${JSON.stringify(value ?? null)}\n`;
    response.writeHead(200, { Connection: 'close', 'Content-Length': Buffer.byteLength(body) }).end(body);
  };

  if (route === 'hook') {
    const agentPid = platform.agentBehind(pid);
    acknowledge();
    // The agent lives at least until it has sent the rest.
    const origin = platform.originOfCaller(agentPid, env);
    const payload = await readPayload(request, LONGEST_READ_MS);
    // An event that has been acknowledged must outlast this process.
    service.onHook({ agent, event, payload, id }, origin);
    return answer(null);
  }
  acknowledge();
  const input = JSON.parse((await readPayload(request, LONGEST_READ_MS)).toString()) as never;
  if (route !== 'stream') return answer(await service.calls[route as keyof Calls](input, caller));
  // The client may have gone while it was read.
  if (!request.socket.destroyed) service.streams[agent as keyof Streams](input, streamOn(request.socket), caller);
}

/** A follower that has stopped reading is dropped at this many bytes. */
const LARGEST_BACKLOG = 8 * 1024 * 1024;

function streamOn(socket: Socket): Stream<unknown> {
  socket.write('HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n');
  return {
    send: (line) =>
      void (socket.writableLength > LARGEST_BACKLOG ? socket.destroy() : socket.write(`${JSON.stringify(line)}\n`)),
    close: () => socket.destroySoon(),
    onClose: (listener) => void socket.once('close', listener),
  };
}
