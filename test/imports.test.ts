import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { agents } from '../src/agents/list.ts';
import { repoFile } from './rig/index.ts';

/** A folder may import from those before it. */
const LAYERS = [
  'system',
  'settings-files',
  'message',
  'platform',
  'config',
  'sessions',
  'setup/engine',
  'channels',
  'agents',
  'transport',
  'notifier',
  'setup',
  'island',
  'page',
  'cli',
  'entries',
];

const files = readdirSync(repoFile('src'), { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.c?tsx?$/.test(file));
const layerOf = (file) => LAYERS.findIndex((folder) => file.startsWith(`${folder}/`));
const imports = files.flatMap((file) =>
  [...readFileSync(repoFile('src', file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.tsx?)'/g)].map(([, path]) => [
    file,
    posix.join(posix.dirname(file), path),
  ]),
);

test('every file is in a known folder, and none lies loose in src/', () => {
  const loose = readdirSync(repoFile('src'), { withFileTypes: true }).filter((entry) => !entry.isDirectory());
  assert.deepEqual([...loose.map(({ name }) => name), ...files.filter((file) => layerOf(file) < 0)], []);
});

test('only platform/ asks which system this is, and home.ts for the default home', () => {
  const question = /\b(isWindows|isMac|isWsl|WSL_DISTRO_NAME|process\.platform|os\.(platform|type))\b/;
  const asking = files.filter((file) => question.test(readFileSync(repoFile('src', file), 'utf8')));
  assert.deepEqual(
    asking.filter((file) => !file.startsWith('platform/')),
    ['system/home.ts'],
  );
});

test('imports point one way', () => {
  assert.ok(imports.length > 100);
  assert.deepEqual(
    imports.filter(([from, to]) => layerOf(to) > layerOf(from)),
    [],
  );
});

test("only the list reaches into an agent's folder", () => {
  const agentOf = (file) => agents.find(({ id }) => file.startsWith(`agents/${id}/`));
  assert.deepEqual(
    imports.filter(([from, to]) => agentOf(to) && agentOf(to) !== agentOf(from) && from !== 'agents/list.ts'),
    [],
  );
});
