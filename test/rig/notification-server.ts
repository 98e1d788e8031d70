// A session bus and its notification server in one, inside the test's process.
import { randomBytes } from 'node:crypto';
import { appendFileSync, chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer, type Socket } from 'node:net';
import { defer, type Scope } from './scope.ts';

interface Call {
  type: number;
  serial: number;
  destination: string;
  member: string;
  body: unknown[];
}
type NotifyArguments = [string, number, string, string, string, string[], unknown, number];

/** The library has no types for its encoding of messages. */
const wire: {
  marshall(message: object): Buffer;
  unmarshalMessages(stream: Socket, onMessage: (message: Call) => unknown): void;
} = createRequire(import.meta.url)('@homebridge/dbus-native/lib/message.js');

const [BUS, SERVICE] = ['org.freedesktop.DBus', 'org.freedesktop.Notifications'];
const [CALL, REPLY, ERROR, SIGNAL] = [1, 2, 3, 4];

export interface Received {
  title: string;
  body: string;
  /** Keys and labels in turn. */
  actions: string[];
  timeout: number;
  number: number;
  fate?: 'replaced' | 'withdrawn' | 'expired' | 'lost';
}

/** A socket file is reached from other namespaces too, and any user may open this one. Each text is added to `path`.log. */
export function startNotificationServer(scope: Scope, path: string) {
  const guid = randomBytes(16).toString('hex');
  const clients = new Set<Socket>();
  const received: Received[] = [];
  const senders = new Map<Received, Socket>();
  let [serial, run, lastNumber, withdrawals] = [0, 1, 0, 0];
  let capabilities = ['actions', 'body', 'body-markup'];
  let refusal: string | undefined;
  let held: (() => void)[] | undefined;

  const owner = () => `:1.${run}`;
  const showing = () => received.filter(({ fate }) => !fate);
  const send = (client: Socket, message: object) =>
    client.writable && client.write(wire.marshall({ serial: ++serial, sender: owner(), ...message }));
  /** As dunst does, it tells only the connection that sent the notification. */
  const signal = (about: Received, member: string, signature: string, value: unknown, sender = owner()) => {
    const message = { type: SIGNAL, sender, path: '/org/freedesktop/Notifications', interface: SERVICE, member };
    send(senders.get(about)!, { ...message, signature, body: [about.number, value] });
  };

  function notify(client: Socket, [, replaces, , title, body, actions, , timeout]: NotifyArguments): number {
    const earlier = showing().find(({ number }) => number === replaces);
    // A new notifier that takes one over changes nothing on the screen.
    const isAlike = earlier?.title === title && earlier.body === body && `${earlier.actions}` === `${actions}`;
    if (isAlike && senders.get(earlier) !== client) {
      senders.set(earlier, client);
      earlier.actions = actions;
      return earlier.number;
    }
    if (earlier) earlier.fate = 'replaced';
    const notification = { title, body, actions, timeout, number: earlier?.number ?? ++lastNumber };
    received.push(notification);
    senders.set(notification, client);
    appendFileSync(`${path}.log`, `${title}\n${body}\n`);
    return notification.number;
  }

  function close(notification: Received | undefined, fate: 'withdrawn' | 'expired'): void {
    if (!notification) return;
    notification.fate = fate;
    signal(notification, 'NotificationClosed', 'uu', fate === 'expired' ? 1 : 3);
  }

  function answer(client: Socket, call: Call): unknown {
    const { destination, member, body } = call;
    const from = { replySerial: call.serial, sender: destination === SERVICE ? owner() : BUS };
    const reply = (signature?: string, ...values: unknown[]) =>
      send(client, { ...from, type: REPLY, signature, body: values });
    const fail = (name: string, text: string) =>
      send(client, { ...from, type: ERROR, errorName: `${BUS}.Error.${name}`, signature: 's', body: [text] });

    if (member === 'Hello') return reply('s', `:2.${serial}`);
    if (member === 'AddMatch') return reply();
    if (member === 'GetNameOwner' && body[0] === SERVICE) return reply('s', owner());
    // A real agent may look for a keyring.
    if (destination !== SERVICE) return fail('ServiceUnknown', 'There is no such service.');
    if (held) return held.push(() => answer(client, call));
    if (refusal) return fail('Failed', refusal);
    if (member === 'Notify') return reply('u', notify(client, body as NotifyArguments));
    if (member === 'GetCapabilities') return reply('as', capabilities);
    if (member === 'GetServerInformation') return reply('ssss', 'rig', 'toastbell', '1', '1.2');
    if (member !== 'CloseNotification') return fail('UnknownMethod', member);
    withdrawals++;
    close(
      showing().find(({ number }) => number === body[0]),
      'withdrawn',
    );
    return reply();
  }

  const server = createServer((client) => {
    clients.add(client.unref());
    client.on('error', () => {}).on('close', () => clients.delete(client));
    greet(client, guid, () => wire.unmarshalMessages(client, (call) => call.type === CALL && answer(client, call)));
  }).unref();
  const disconnect = () => clients.forEach((client) => client.destroy());
  if (process.platform === 'linux') {
    server.listen(path);
    chmodSync(path, 0o777);
    defer(scope, () => (server.close(), disconnect()));
  }

  return {
    address: `unix:path=${path}`,
    notifications: (): Received[] => received.map((one) => ({ ...one })),
    showing,
    withdrawals: () => withdrawals,
    /** Whether a click on it would reach anyone. */
    isHeard: (notification: Received) => clients.has(senders.get(notification)!),
    /** `key` is "default" for a click on the notification itself. `sender` stands for another program on the bus. */
    invoke: (notification: Received, key: string, sender?: string) =>
      signal(notification, 'ActionInvoked', 'us', key, sender),
    expire: (notification: Received) => close(notification, 'expired'),
    refuse: (text: string) => void (refusal = text),
    /** Answers nothing until the function that it returns is called. */
    hang() {
      const calls: (() => void)[] = (held = []);
      return () => ((held = undefined), calls.forEach((go) => go()));
    },
    /** The new server shows nothing, and counts from 1 again. */
    restart(itsCapabilities = capabilities) {
      capabilities = itsCapabilities;
      for (const notification of showing()) notification.fate = 'lost';
      const body = [SERVICE, owner(), `:1.${++run}`];
      lastNumber = 0;
      const message = { type: SIGNAL, sender: BUS, path: '/org/freedesktop/DBus', interface: BUS, signature: 'sss' };
      for (const client of clients) send(client, { ...message, member: 'NameOwnerChanged', body });
    },
    disconnect,
  };
}

/** The lines of text that come before the messages. Anyone is let in. */
function greet(client: Socket, guid: string, begin: () => void): void {
  let line = '';
  client.on('readable', function read() {
    for (let byte; (byte = client.read(1));) {
      line += byte.toString('latin1');
      if (!line.endsWith('\n')) continue;
      if (line.startsWith('BEGIN')) return void (client.off('readable', read), begin(), client.emit('readable'));
      if (/AUTH EXTERNAL \w|^DATA/.test(line)) client.write(`OK ${guid}\r\n`);
      else if (line.includes('AUTH EXTERNAL')) client.write('DATA\r\n');
      else client.write(line.includes('AUTH') ? 'REJECTED EXTERNAL\r\n' : 'ERROR\r\n');
      line = '';
    }
  });
}
