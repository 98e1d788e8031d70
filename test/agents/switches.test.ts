// Where the agents look for their hooks, and what turns those off.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { checkSettings } from '../../src/agents/claude/index.ts';
import { checkConfig } from '../../src/agents/codex/checks.ts';
import { codex } from '../../src/agents/codex/index.ts';
import { makeSandbox, needs, tempFolder } from '../rig/index.ts';

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

async function faults({ toastbell }) {
  const { checks } = JSON.parse((await toastbell(['doctor', '--quick', '--json'])).stdout);
  return checks.flatMap(({ id, status }) => (status === 'fault' ? id : []));
}

test("the doctor reads Claude Code's managed settings, the last addition first", (t) => {
  const folder = (process.env.CLAUDE_CONFIG_DIR = tempFolder(t));
  const after = (file, settings) => {
    write(join(folder, file), JSON.stringify(settings));
    return checkSettings(folder)[0].message;
  };
  assert.match(after('managed-settings.json', { allowManagedHooksOnly: true }), /Only is on in .*settings\.json/);
  assert.match(after('managed-settings.d/1.json', { allowManagedHooksOnly: false }), /switched on/);
  assert.match(after('managed-settings.d/2.json', { strictPluginOnlyCustomization: ['mcp'] }), /switched on/);
  assert.match(after('managed-settings.d/3.json', { strictPluginOnlyCustomization: ['hooks'] }), /is on in .*3\.json/);
});

test("the doctor reads Codex's requirements", (t) => {
  const file = join((process.env.CODEX_HOME = tempFolder(t)), 'requirements.toml');
  write(file, 'allow_managed_hooks_only = true');
  assert.match(checkConfig(file)[0].message, /allow_managed_hooks_only is on in .*requirements\.toml/);
});

test("Codex's trust is found where CODEX_HOME is a link", needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const folder = join(sandbox.home, 'dotfiles');
  const trust = Object.keys(codex.events).map((event) => {
    const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return `[hooks.state."${folder}/hooks.json:${name}:0:0"]\ntrusted_hash = "x"\n`;
  });
  write(join(folder, 'config.toml'), trust.join(''));
  symlinkSync(folder, (sandbox.env.CODEX_HOME = join(sandbox.home, 'link')));
  await sandbox.toastbell(['install', '--agent', 'codex']);
  assert.deepEqual(await faults(sandbox), []);
});

test("a ~ in QWEN_HOME, Qwen's system settings and a repository's for Copilot count", needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const system = join(sandbox.root, 'system.json');
  Object.assign(sandbox.env, { QWEN_HOME: '~/elsewhere', QWEN_CODE_SYSTEM_SETTINGS_PATH: system });
  await sandbox.toastbell(['install', '--agent', 'copilot', 'qwen']);
  assert.ok(JSON.parse(readFileSync(join(sandbox.home, 'elsewhere/settings.json'), 'utf8')).hooks.Stop);
  for (const file of [system, join(sandbox.project, '.github/copilot/settings.json')])
    write(file, '{"disableAllHooks": true}');
  assert.deepEqual(await faults(sandbox), ['copilot.hooks-enabled', 'qwen.hooks-enabled']);
});
