import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { browserCommands } from '../../src/platform/open-browser.ts';
import { startServer } from '../../src/page/server.ts';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';
import { startSettings } from './page.ts';

async function started(t, flags?) {
  const sandbox = makeSandbox(t);
  sandbox.fakeProgram('xdg-open');
  const { address } = await startSettings(sandbox, flags);
  const { origin, port, searchParams } = new URL(address);
  async function send(path, secret, { body = 'null', method = 'POST', ...changed } = {}) {
    const given = Object.entries({ origin, authorization: `Bearer ${secret}`, ...changed });
    const headers = Object.fromEntries(given.filter(([, value]) => value));
    const sent = request(origin + path, { method, headers, agent: false });
    const [response] = await once(sent.end(method === 'POST' ? body : undefined), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const ticket = searchParams.get('ticket');
  const enter = async () => JSON.parse((await send('/enter', ticket)).body);
  return { ...sandbox, address, port, ticket, send, enter };
}

test('the address works once, and is good for nothing but the token', async (t) => {
  const { send, ticket, enter } = await started(t);
  assert.equal((await send('/enter', '0'.repeat(48))).status, 403);
  assert.equal((await send('/testPush', ticket)).status, 403);
  const token = await enter();
  assert.match(token, /^[0-9a-f]{48}$/);
  assert.equal((await send('/enter', ticket)).status, 403);
  assert.equal((await send('/testPush', token)).status, 200);
});

const asRootOnLinux = { skip: (process.platform !== 'linux' || process.getuid() !== 0) && 'needs root on Linux' };

test('another user who has seen the address cannot use it', asRootOnLinux, async (t) => {
  const { port, ticket, enter } = await started(t);
  const origin = `http://127.0.0.1:${port}`;
  const headers = ['-H', `Origin: ${origin}`, '-H', `Authorization: Bearer ${ticket}`];
  const args = ['-qs', '--noproxy', '*', '-X', 'POST', ...headers, '-w', '%{http_code}', `${origin}/enter`];
  assert.equal(String(spawnSync('curl', args, { uid: 65_534, cwd: '/' }).stdout), '403');
  assert.match(await enter(), /^[0-9a-f]{48}$/);
});

test('a request needs the token, the right Host and Origin, and a small valid body', async (t) => {
  const { send, enter, port, toastbell } = await started(t);
  const token = await enter();
  const body = JSON.stringify({ key: 'language', typed: 'ko' });
  const language = async () => (await toastbell(['config', 'get', 'language'])).stdout.trim();
  for (const [status, change] of [
    [403, { authorization: '' }],
    [403, { authorization: `Bearer ${'0'.repeat(48)}` }],
    [403, { host: `example.invalid:${port}` }],
    [403, { origin: '' }],
    [403, { origin: 'http://example.invalid' }],
    [403, { method: 'PUT' }],
    [404, { method: 'GET' }],
    [413, { body: body.padEnd(17_000) }],
    [413, { 'transfer-encoding': 'chunked' }],
    [400, { body: '{' }],
    [400, { body: '{"key":"constructor","typed":"x"}' }],
  ]) {
    assert.equal((await send('/set', token, { body, ...change })).status, status, JSON.stringify(change).slice(0, 80));
  }
  assert.equal((await send('/watch', '')).status, 403);
  assert.equal((await send('/constructor', token)).status, 404);
  assert.equal(await language(), 'auto');
  assert.equal((await send('/set', token, { body })).status, 200);
  assert.equal(await language(), 'ko');
});

test('only the page is served, under a strict policy and to its own Host', async (t) => {
  const { send } = await started(t);
  const policy = (await send('/', '', { method: 'GET' })).headers['content-security-policy'];
  assert.match(policy, /^default-src 'none'; script-src 'self';.* frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*|:/);
  assert.equal((await send('/', '', { method: 'GET', host: 'example.invalid' })).status, 403);
  assert.equal((await send('/..%2fcli.cjs', '', { method: 'GET' })).status, 404);
});

test('it listens on loopback alone', needs('linux'), async (t) => {
  const { port, run } = await started(t);
  const { stdout } = await run('cat', ['/proc/net/tcp', '/proc/net/tcp6']);
  const listening = new RegExp(`(\\w+):${Number(port).toString(16).padStart(4, '0')} 0+:0000 0A`, 'gi');
  assert.deepEqual(
    [...stdout.matchAll(listening)].map(([, host]) => host),
    ['0100007F'],
  );
});

test('the default browser is given the address, but not with --no-open', needs('linux'), async (t) => {
  const sandbox = await started(t, ['--no-open']);
  const { address } = await startSettings(sandbox, []);
  await waitFor(() => sandbox.calls('xdg-open').flat().includes(address), 'the browser');
  assert.deepEqual(sandbox.calls('xdg-open'), [[address]]);
});

test('on Windows an Edge app window comes before the default browser', () => {
  const [edge, fallback, ...others] = browserCommands('ADDRESS', 'win32', { 'ProgramFiles(x86)': 'C:\\x86' });
  assert.deepEqual(edge.slice(0, 2), ['C:\\x86\\Microsoft\\Edge\\Application\\msedge.exe', '--app=ADDRESS']);
  assert.match(fallback.join(' '), /System32.rundll32\.exe url\.dll,FileProtocolHandler ADDRESS$/);
  assert.deepEqual(others, []);
});

test('it ends where no page ever comes', async () => {
  const { ended } = await startServer({ actions: {}, readState: () => null, follow() {}, firstVisitMs: 10 });
  await assert.rejects(ended, /No browser opened the page/);
});
