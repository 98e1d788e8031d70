// The five push services and a proxy, on loopback, with the limits that the services document.
import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import https from 'node:https';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { attempt } from '../../src/system/errors.ts';
import { defer, type Scope } from './scope.ts';

export type ServiceName = keyof typeof services;
export type Arrived = { service: ServiceName; url: string; headers: IncomingHttpHeaders; json; status?: number };
/** A status, a body and headers; or a function that misbehaves in some other way. */
export type Answer = [status: number, body?: unknown, headers?: object] | ((response: ServerResponse) => unknown);

const within = (text: unknown, most: number): boolean => typeof text === 'string' && !!text && text.length <= most;

const services = {
  ntfy: {
    path: /^\/(ntfy\/)?$/,
    answer({ topic, message = '', priority = 3 }, bytes: number): Answer {
      if (bytes > 8192 || Buffer.byteLength(message) > 4096) return [413, { code: 41303 }];
      const isValid = /^[\w-]{1,64}$/.test(topic ?? '') && priority >= 1 && priority <= 5;
      return isValid ? [200, { event: 'message', topic }] : [400, { code: 40009 }];
    },
  },
  webhook: { path: /^\/hook\/\w+$/, answer: (): Answer => [204] },
  slack: {
    path: /^\/services\/\w+\/\w+\/\w+$/,
    answer: ({ text, blocks = [] }): Answer =>
      within(text, 4000) && blocks.every((block) => within(block.text?.text, 3000))
        ? [200, 'ok']
        : [400, 'invalid_payload'],
  },
  discord: {
    path: /^\/api\/webhooks\/\d+\/\w+$/,
    answer: ({ content }): Answer => (within(content, 2000) ? [200, { id: '1' }] : [400, { code: 50035 }]),
  },
  telegram: {
    path: /^\/bot\d+:[\w-]+\/sendMessage$/,
    answer: ({ chat_id, text }, bytes: number): Answer =>
      chat_id && within(text, 4096) && bytes <= 32_768 ? [200, { ok: true }] : [400, { ok: false }],
  },
};

/** With a key and a certificate it speaks HTTPS. Rate limits are played with `answerNext`. */
export async function startPushServer(scope: Scope, tls?: { key: Buffer; cert: Buffer }) {
  const arrived: Arrived[] = [];
  const scripted = new Map<ServiceName, Answer[]>();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { url = '', headers, method } = request;
    const bytes = await buffer(request);
    const service = (Object.keys(services) as ServiceName[]).find((name) =>
      services[name].path.test(url.split('?')[0]),
    );
    if (!service || method !== 'POST') return response.writeHead(404).end();
    const json = attempt(() => JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
    const isJson = json && headers['content-type']?.startsWith('application/json');
    const answer = scripted.get(service)?.shift() ?? (isJson ? services[service].answer(json, bytes.length) : [400]);
    arrived.push({ service, url, headers, json, status: Array.isArray(answer) ? answer[0] : undefined });
    if (!Array.isArray(answer)) return answer(response);
    const [status, body, extraHeaders] = answer;
    return response.writeHead(status, { ...extraHeaders }).end(typeof body === 'object' ? JSON.stringify(body) : body);
  }

  const host = await listen(scope, tls ? https.createServer(tls, serve) : http.createServer(serve));
  const origin = `${tls ? 'https' : 'http'}://${host}`;
  const settings = {
    ntfy: { 'push.ntfy.url': `${origin}/SECRET-topic` },
    webhook: { 'push.webhook.url': `${origin}/hook/SECRET` },
    slack: { 'push.slack.url': `${origin}/services/T1/B1/SECRET` },
    discord: { 'push.discord.url': `${origin}/api/webhooks/1/SECRET` },
    telegram: { 'push.telegram.server': origin, 'push.telegram.token': '1:SECRET', 'push.telegram.chatId': '-100' },
  };
  return {
    origin,
    arrived,
    /** The settings that send these services here, or all five. */
    settings: (...names: ServiceName[]): Record<string, string> =>
      Object.assign({}, ...(names.length ? names.map((name) => settings[name]) : Object.values(settings))),
    to: (name: ServiceName): Arrived[] => arrived.filter(({ service }) => service === name),
    answerNext: (name: ServiceName, ...answers: Answer[]): void => void scripted.set(name, answers),
  };
}

/** Passes everything on to `origin`, whatever was asked for; or meets a tunnel with a refusal or with silence. */
export async function startProxy(scope: Scope, origin: string, tunnel: 'open' | 'refuse' | 'ignore' = 'open') {
  const seen: { method?: string; url?: string; authorization?: string }[] = [];
  const note = ({ method, url, headers }: IncomingMessage) =>
    seen.push({ method, url, authorization: headers['proxy-authorization'] });
  const server = http.createServer((request, response) => {
    note(request);
    const { pathname, search } = new URL(request.url!);
    const onward = http.request(origin + pathname + search, { method: request.method, headers: request.headers });
    request.pipe(onward).on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode!, reply.headers)));
    onward.on('error', () => response.destroy());
  });
  server.on('connect', (request, client: Socket) => {
    note(request);
    client.on('error', () => client.destroy());
    if (tunnel === 'refuse') client.end('HTTP/1.1 407 Who\r\nContent-Length: 0\r\n\r\n');
    if (tunnel !== 'open') return;
    const onward = connect(Number(new URL(origin).port), '127.0.0.1').on('error', () => client.destroy());
    client.on('close', () => onward.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(onward).pipe(client);
  });
  return { host: await listen(scope, server), seen };
}

export async function listen(scope: Scope, server: Server): Promise<string> {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  defer(scope, () => {
    for (const socket of sockets) socket.destroy();
    return once(server.close(), 'close');
  });
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
