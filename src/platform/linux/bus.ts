// A connection to a session bus, and to the notification server on it. It is a bundle of its own.
import type { EventEmitter } from 'node:events';
import * as dbus from '@homebridge/dbus-native';
import { connectToBus } from './bus-stream.ts';

const BUS = 'org.freedesktop.DBus';
const SERVICE = 'org.freedesktop.Notifications';

interface Message {
  readonly sender?: string;
  readonly interface?: string;
  readonly member?: string;
  readonly body?: readonly unknown[];
}

/** The library's own types lack these. */
interface Client {
  readonly connection: EventEmitter & { readonly guid: string };
  invoke(message: object, done: (this: { message: Message }, error: Error | null) => void): void;
}
const { createClient } = dbus as unknown as { createClient(options: object): Client };

/** A `server` names one run of a notification server. Its numbers for notifications mean nothing to the next. */
export interface Bus {
  readonly socket: string;
  server(): string | undefined;
  /** The optional features of the present server, such as "body-markup". */
  capabilities(): Promise<readonly string[]>;
  /** It has no time limit, so that a late answer is not lost. */
  call(member: string, signature?: string, body?: unknown[]): Promise<{ server: string; value: unknown }>;
}

export interface BusListener {
  onSignal(server: string, member: string, body: readonly unknown[]): void;
  onNewServer(): void;
  /** The server has gone, or the whole connection. */
  onServerGone(): void;
  onClose(): void;
}

export async function openBus(socket: string, listener: BusListener): Promise<Bus> {
  // Whoever waits for an answer keeps the process alive.
  const stream = connectToBus(socket).unref();
  const client = createClient({ stream, authMethods: ['EXTERNAL'] });
  const pending = new Set<(error: Error) => void>();
  let cause = new Error('the session bus closed the connection');
  let owner: string | undefined;
  const serverNamed = (name: string | undefined): string => `${client.connection.guid}${name}`;

  const ask = (destination: string, member: string, signature?: string, body?: unknown[]): Promise<Message> =>
    new Promise((resolve, reject) => {
      if (stream.destroyed) return reject(cause);
      pending.add(reject);
      const path = `/${destination.replaceAll('.', '/')}`;
      client.invoke({ destination, path, interface: destination, member, signature, body }, function (error) {
        pending.delete(reject);
        if (error) reject(new Error(`${error.name}: ${error.message}`));
        else resolve(this.message);
      });
    });

  client.connection.on('error', (error: Error) => {
    cause = error;
    stream.destroy();
  });
  stream.on('close', () => {
    for (const reject of pending) reject(cause);
    listener.onServerGone();
    listener.onClose();
  });
  // Any program on the bus can send us a signal, but the bus fills in its sender.
  client.connection.on('message', ({ sender, interface: source, member = '', body = [] }: Message) => {
    if (sender === BUS && member === 'NameOwnerChanged' && body[0] === SERVICE) {
      owner = String(body[2]) || undefined;
      if (body[1]) listener.onServerGone();
      if (owner) listener.onNewServer();
    } else if (owner && sender === owner && source === SERVICE) listener.onSignal(serverNamed(owner), member, body);
  });

  const [, , named] = await Promise.all([
    ask(BUS, 'AddMatch', 's', [`type='signal',sender='${BUS}',member='NameOwnerChanged',arg0='${SERVICE}'`]),
    ask(BUS, 'AddMatch', 's', [`type='signal',sender='${SERVICE}',interface='${SERVICE}'`]),
    // With no server yet, the first call may start one.
    ask(BUS, 'GetNameOwner', 's', [SERVICE]).catch(() => undefined),
  ]);
  owner ??= named?.body?.[0] as string | undefined;
  const call: Bus['call'] = async (member, signature, body) => {
    const reply = await ask(SERVICE, member, signature, body);
    return { server: serverNamed(reply.sender), value: reply.body?.[0] };
  };
  let known: { server: string; value: unknown } | undefined;
  return {
    socket,
    server: () => owner && serverNamed(owner),
    async capabilities() {
      if (known?.server !== serverNamed(owner)) known = await call('GetCapabilities');
      return known.value as string[];
    },
    call,
  };
}
