import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { pushAll } from '../../src/channels/push/push.ts';
import { defaults } from '../../src/config/schema.ts';
import { makeSandbox, needs, repoFile } from '../rig/index.ts';
import { rigFile } from '../rig/paths.ts';
import { startProxy, startPushServer } from '../rig/push-server.ts';
import { seed } from '../rig/seed.ts';

for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];

const MESSAGE = {
  agent: 'Gemini CLI',
  project: 'shop',
  state: 'approval',
  title: 'shop · Gemini CLI needs approval',
  body: 'Run: dir C:\\new 한글',
  hasDetails: true,
};
const QUICK = { tries: 3, firstPauseMs: 1, requestMs: 20_000, totalMs: 60_000 };
const basic = (credentials) => `Basic ${Buffer.from(credentials).toString('base64')}`;

/** Every outcome of every test is checked for secrets. */
async function push(settings, message = {}, patience = {}) {
  const outcomes = await pushAll({ ...MESSAGE, ...message }, { ...defaults, ...settings }, { ...QUICK, ...patience });
  assert.doesNotMatch(JSON.stringify(outcomes), /SECRET|127\.0\.0\.1/);
  return outcomes.map(({ status, detail }) => `${status}: ${detail}`);
}

describe('what is sent', () => {
  test('each service gets its own form', async (t) => {
    const { settings, to } = await startPushServer(t);
    assert.deepEqual(await push({}), []);
    assert.deepEqual(await push(settings()), Array(5).fill('ok: sent'));
    const { title, body } = MESSAGE;
    const text = `${title}\n${body}`;
    assert.deepEqual(to('ntfy')[0].json, { topic: 'SECRET-topic', title, message: body, priority: 4 });
    const { id, time, ...rest } = to('webhook')[0].json;
    assert.deepEqual(rest, { version: 1, ...MESSAGE });
    assert.match(`${id} ${time}`, /^[\da-f-]{36} \d{4}-.*Z$/);
    assert.deepEqual(to('slack')[0].json.blocks[0].text, { type: 'plain_text', text, emoji: false });
    assert.equal(to('discord')[0].url, '/api/webhooks/1/SECRET?wait=true');
    assert.deepEqual(to('telegram')[0].json, { chat_id: '-100', text, link_preview_options: { is_disabled: true } });
  });

  test('markup and mentions stay text', async (t) => {
    const { settings, to } = await startPushServer(t);
    await push(settings(), { title: '# a', body: '<!here> & @all *b* [c](http://d) rm -f\n> e\n - f\n1. g :x:' });
    const { text, mrkdwn, unfurl_links } = to('slack')[0].json;
    assert.equal(text, '# a\n&lt;!here&gt; &amp; @all *b* [c](http://d) rm -f\n&gt; e\n - f\n1. g :x:');
    assert.deepEqual([mrkdwn, unfurl_links], [false, false]);
    assert.deepEqual(to('discord')[0].json, {
      content: '\\# a\n\\<!here> & \\@all \\*b\\* \\[c\\](http\\://d) rm -f\n\\> e\n \\- f\n1\\. g \\:x:',
      allowed_mentions: { parse: [] },
      flags: 4,
    });
    const { json } = to('telegram')[0];
    assert.deepEqual(json.entities, [{ type: 'code', offset: 0, length: json.text.length }]);
  });

  test('any text is within every limit', async (t) => {
    const { settings } = await startPushServer(t);
    const piece = fc.oneof(fc.constantFrom(...'"\\&*\x01\n 한', '\ud800'), fc.string({ unit: 'binary' }));
    const text = fc.tuple(piece, fc.constantFrom(0, 1, 700, 9000)).map(([unit, times]) => unit.repeat(times));
    const isTaken = async (title, body) =>
      assert.deepEqual(await push(settings(), { title, body }), Array(5).fill('ok: sent'));
    const examples = ['', '"', '&', '*', '\x01'].map((unit) => [unit.repeat(9000), unit.repeat(9000)]);
    await fc.assert(fc.asyncProperty(text, text, isTaken), { seed, numRuns: 40, examples });
  });

  test('a cut splits neither a grapheme nor an escape', async (t) => {
    const { settings, to } = await startPushServer(t);
    await push(settings(), { title: 't', body: '👩‍👩‍👧'.repeat(900) });
    assert.match(to('ntfy')[0].json.message, /^(👩‍👩‍👧){100,}…$/u);
    await push(settings(), { title: 't', body: '<'.repeat(3000) });
    assert.match(to('slack')[1].json.text, /^t\n(&lt;){700,}…$/);
    assert.match(to('discord')[1].json.content, /^t\n(\\<){900,}…$/);
  });

  test('a password becomes Basic authentication, a token goes before it, and ntfy may have a sub-path', async (t) => {
    const { origin, to } = await startPushServer(t);
    const address = origin.replace('//', '//me:p%40ss%@');
    const settings = { 'push.ntfy.url': `${address}/ntfy/t/?auth=x`, 'push.webhook.url': `${address}/hook/a` };
    await push(settings);
    await push({ ...settings, 'push.ntfy.token': 'tk_1' });
    assert.deepEqual([to('ntfy')[0].url, to('ntfy')[0].json.topic], ['/ntfy/?auth=x', 't']);
    assert.deepEqual(
      [...to('ntfy'), to('webhook')[0]].map(({ headers }) => headers.authorization),
      [basic('me:p@ss%'), 'Bearer tk_1', basic('me:p@ss%')],
    );
  });

  test('a bad setting is named, and the other destinations are served', async (t) => {
    const { origin, settings, arrived } = await startPushServer(t);
    const bad = { 'push.ntfy.url': origin, 'push.slack.url': 'http://[SECRET', 'push.telegram.chatId': '' };
    assert.deepEqual(await push({ ...settings(), ...bad }), [
      'failed: push.ntfy.url must end in a topic of 1 to 64 letters, digits, "-" and "_"',
      'ok: sent',
      'failed: push.slack.url is not a valid http:// or https:// address',
      'ok: sent',
      'failed: push.telegram.chatId is not set',
    ]);
    assert.equal(arrived.length, 2);
  });
});

describe('failures', () => {
  const reset = (response) => response.destroy();
  const endless = (status) => (response) => response.writeHead(status).write('SECRET'.repeat(20_000));
  const LIMITED = 'failed: HTTP 429 Too Many Requests';
  const inAnHour = new Date(Date.now() + 3_600_000).toUTCString();
  const cases = [
    ['5xx and a reset are retried', 'webhook', [[503], reset], 'ok: sent after 3 tries'],
    ['tries are bounded', 'slack', Array(3).fill([502, 'SECRET']), 'failed: HTTP 502 Bad Gateway after 3 tries'],
    [
      'a socket error gives its code',
      'slack',
      Array(3).fill(reset),
      'failed: no connection (ECONNRESET) after 3 tries',
    ],
    ["ntfy's burst limit is retried", 'ntfy', [[429, { code: 42901 }]], 'ok: sent after 2 tries'],
    ["ntfy's daily limit is not", 'ntfy', [[429, { code: 42908 }]], `${LIMITED}; today's message limit is used up`],
    ['a short wait is kept', 'discord', [[429, { retry_after: 0.01 }]], 'ok: sent after 2 tries'],
    ['a long wait in seconds ends it', 'slack', [[429, '', { 'Retry-After': 3600 }]], LIMITED],
    ['a long wait as a date ends it', 'webhook', [[429, '', { 'Retry-After': inAnHour }]], LIMITED],
    ["a long wait in Discord's body ends it", 'discord', [[429, { retry_after: 3600.5 }]], LIMITED],
    ["a long wait in Telegram's body ends it", 'telegram', [[429, { parameters: { retry_after: 3600 } }]], LIMITED],
    ['other 4xx are final', 'slack', [[403, 'SECRET']], 'failed: HTTP 403 Forbidden; check push.slack.url'],
    [
      'a redirect is not followed',
      'webhook',
      [[307, '', { Location: '/hook/SECRET2' }]],
      'failed: HTTP 307 Temporary Redirect; redirects are not followed, so check push.webhook.url',
    ],
    ['an endless success is a success', 'webhook', [endless(200)], 'ok: sent'],
    ['an endless refusal is cut off', 'webhook', Array(3).fill(endless(429)), `${LIMITED} after 3 tries`],
  ];
  for (const [name, service, answers, expected] of cases) {
    test(name, async (t) => {
      const { settings, answerNext, arrived } = await startPushServer(t);
      answerNext(service, ...answers);
      assert.deepEqual(await push(settings(service)), [expected]);
      assert.equal(arrived.length, Number(/(\d) tries/.exec(expected)?.[1] ?? 1));
      assert.equal(new Set(arrived.map(({ json }) => JSON.stringify(json))).size, 1);
    });
  }

  test('a silent server or proxy is given up', async (t) => {
    const { origin, settings, answerNext } = await startPushServer(t);
    const patience = { tries: 1, requestMs: 100 };
    answerNext('slack', () => undefined);
    assert.deepEqual(await push(settings('slack'), {}, patience), ['failed: no answer within 0.1 s']);
    const { host } = await startProxy(t, origin, 'ignore');
    const tunnelled = { 'push.proxy': `http://${host}`, 'push.slack.url': origin.replace('http', 'https') };
    assert.deepEqual(await push(tunnelled, {}, patience), ['failed: no answer within 0.1 s through the proxy']);
  });

  test('one destination does not wait for another', async (t) => {
    const { settings, answerNext } = await startPushServer(t);
    const held = [];
    const untilBoth = (response) => held.push(response) === 2 && held.forEach((each) => each.end());
    answerNext('ntfy', untilBoth);
    answerNext('slack', untilBoth);
    assert.deepEqual(await push(settings('ntfy', 'slack')), ['ok: sent', 'ok: sent']);
  });

  test('a Discord webhook is left alone after a 404', async (t) => {
    const { origin, settings, answerNext, arrived } = await startPushServer(t);
    const deleted = { 'push.discord.url': `${origin}/api/webhooks/2/SECRET` };
    answerNext('discord', [404]);
    assert.deepEqual(await push(deleted), ['failed: HTTP 404 Not Found; check push.discord.url']);
    assert.deepEqual(await push(deleted), ['failed: not sent; push.discord.url no longer exists']);
    assert.equal(arrived.length, 1);
    assert.deepEqual(await push(settings('discord')), ['ok: sent']);
  });
});

describe('proxies', () => {
  test('HTTP_PROXY counts unless NO_PROXY names the host, and push.proxy goes before both', async (t) => {
    const { origin, settings, to } = await startPushServer(t);
    const [ambient, chosen] = [await startProxy(t, origin), await startProxy(t, origin)];
    t.after(() => ['HTTP_PROXY', 'NO_PROXY'].forEach((name) => delete process.env[name]));
    process.env.HTTP_PROXY = `socks5://${ambient.host}`;
    assert.match((await push(settings('ntfy')))[0], /^failed: the proxy in the environment is not a valid http/);
    process.env.HTTP_PROXY = `http://${ambient.host}`;
    await push(settings('ntfy'));
    process.env.NO_PROXY = '127.0.0.1';
    await push(settings('ntfy'));
    await push({ ...settings('ntfy'), 'push.proxy': `http://me:SECRET@${chosen.host}` });
    assert.equal(ambient.seen.length, 1);
    assert.deepEqual(chosen.seen, [{ method: 'POST', url: `${origin}/`, authorization: basic('me:SECRET') }]);
    assert.deepEqual(
      to('ntfy').map(({ json }) => json.message),
      Array(3).fill(MESSAGE.body),
    );
  });

  test('a proxy that wants a password says so', async (t) => {
    const { origin } = await startPushServer(t);
    const { host } = await startProxy(t, origin, 'refuse');
    const [outcome] = await push({ 'push.proxy': `http://${host}`, 'push.slack.url': origin.replace('http', 'https') });
    assert.match(outcome, /^failed: HTTP 407 .*password of the proxy in push\.proxy$/);
  });
});

describe('HTTPS, in the built bundle', needs('openssl'), () => {
  async function secureServer(t) {
    const { root, run } = makeSandbox(t);
    const [key, cert] = [join(root, 'key.pem'), join(root, 'cert.pem')];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const server = await startPushServer(t, { key: readFileSync(key), cert: readFileSync(cert) });
    const script = `require(process.argv[1]).pushAll(...JSON.parse(process.argv[2])).then(([o]) => console.log(o.detail))`;
    const args = ['-e', script, repoFile('dist/push.cjs'), JSON.stringify([MESSAGE, server.settings('slack')])];
    return {
      ...server,
      cert,
      pushWith: async (env, node = process.execPath) => (await run(node, args, { env })).stdout.trim(),
    };
  }

  test('certificates are checked, also through a tunnel', async (t) => {
    const { origin, cert, pushWith, arrived } = await secureServer(t);
    const { host, seen } = await startProxy(t, origin);
    assert.match(await pushWith({}), /^untrusted certificate \(DEPTH_ZERO_SELF_SIGNED_CERT\); .*NODE_EXTRA_CA_CERTS/);
    assert.match(await pushWith({ HTTPS_PROXY: `http://${host}` }), /^untrusted certificate .* through the proxy/);
    assert.equal(await pushWith({ NODE_EXTRA_CA_CERTS: cert }), 'sent');
    assert.equal(await pushWith({ NODE_EXTRA_CA_CERTS: cert, HTTPS_PROXY: host }), 'sent');
    assert.deepEqual([arrived.length, ...seen.map(({ method }) => method)], [2, 'CONNECT', 'CONNECT']);
  });

  test("the system's authorities are trusted", needs('node22'), async (t) => {
    const { cert, pushWith } = await secureServer(t);
    assert.equal(await pushWith({ SSL_CERT_FILE: cert }, rigFile('node22/bin/node')), 'sent');
  });
});

describe('toastbell test', needs('install'), () => {
  test('tries each destination, with the request only on push.details, and fails with one', async (t) => {
    const { toastbell, toastbellHome } = makeSandbox(t);
    const { settings, to, answerNext } = await startPushServer(t);
    const configure = (more) =>
      writeFileSync(join(toastbellHome, 'config.jsonc'), JSON.stringify({ ...settings(), language: 'en', ...more }));
    mkdirSync(toastbellHome);
    configure({ 'push.afterSeconds': 0 });
    assert.equal((await toastbell(['install'])).code, 0);

    const plain = await toastbell(['test']);
    assert.equal(plain.code, 0, plain.stdout + plain.stderr);
    assert.deepEqual(plain.stdout.match(/(?<=√ push to ).*(?=: sent)/g), [
      'ntfy',
      'the webhook',
      'Slack',
      'Discord',
      'Telegram',
    ]);

    configure({ 'push.details': true });
    answerNext('slack', [404, 'no_service']);
    const detailed = await toastbell(['test', '--json']);
    assert.equal(detailed.code, 1);
    assert.deepEqual(
      JSON.parse(detailed.stdout).outcomes.filter(({ status }) => status === 'failed'),
      [{ channel: 'push to Slack', status: 'failed', detail: 'HTTP 404 Not Found; check push.slack.url' }],
    );
    assert.deepEqual(
      to('webhook').map(({ json }) => json.body),
      ['Waiting for you in the terminal.', 'Run: npm test'],
    );
  });
});
