import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSandbox, needs } from '../../rig/index.ts';

async function connected(t, agent) {
  const { toastbell, home } = makeSandbox(t);
  assert.equal((await toastbell(['install', '--agent', agent])).code, 0);
  async function faults(wanted, flags = [], options = {}) {
    const { checks } = JSON.parse((await toastbell(['doctor', '--quick', '--json', ...flags], options)).stdout);
    return checks.filter(({ id, status }) => status === 'fault' && wanted.includes(id));
  }
  return { home, faults };
}

const flaws = {
  comma: (text) => text.replace(/\s*}\s*$/, ',$&'),
  bom: (text) => `\uFEFF${text}`,
  utf16: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  empty: () => '',
};

// As the real agents behave. Antigravity is taken to read plain JSON.
for (const [agent, path, rejected] of [
  ['claude', '.claude/settings.json', ['comma']],
  ['codex', '.codex/hooks.json', ['comma', 'bom', 'utf16', 'empty']],
  ['qwen', '.qwen/settings.json', ['comma', 'utf16', 'empty']],
  ['copilot', '.copilot/settings.json', ['utf16']],
  ['antigravity', '.gemini/config/hooks.json', ['comma', 'bom', 'utf16', 'empty']],
] as const) {
  test(`the doctor mends what ${agent} rejects, and nothing else`, needs('posix'), async (t) => {
    const { home, faults } = await connected(t, agent);
    const [file, id] = [join(home, path), `${agent}.settings`];
    const clean = agent === 'copilot' ? '{ "theme": "dark" }\n' : readFileSync(file, 'utf8');
    for (const [flaw, spoil] of Object.entries(flaws)) {
      writeFileSync(file, spoil(clean));
      const isRejected = rejected.some((known) => known === flaw);
      assert.deepEqual(
        (await faults([id])).map(({ repairable }) => repairable),
        isRejected ? [true] : [],
        flaw,
      );
      if (!isRejected) continue;
      assert.deepEqual(await faults([id, 'setup', 'unreadable'], ['--fix']), [], flaw);
      if (flaw !== 'empty') assert.equal(readFileSync(file, 'utf8'), clean, flaw);
    }
  });
}

test('a comment that Claude Code rejects is named and left', needs('posix'), async (t) => {
  const { home, faults } = await connected(t, 'claude');
  const [file, text] = [join(home, '.claude/settings.json'), '\uFEFF// Mine.\n{ "model": "a", }'];
  writeFileSync(file, text);
  assert.match((await faults(['claude.settings'], ['--fix']))[0].message, /comment is not allowed/);
  assert.equal(readFileSync(file, 'utf8'), text);
});

test('TOASTBELL_DISABLE is a fault whichever agent is connected', needs('posix'), async (t) => {
  const { faults } = await connected(t, 'claude');
  assert.deepEqual(await faults(['disabled']), []);
  const [{ message }] = await faults(['disabled'], [], { env: { TOASTBELL_DISABLE: '1' } });
  assert.match(message, /TOASTBELL_DISABLE=1 silences/);
});
