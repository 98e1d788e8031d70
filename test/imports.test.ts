import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { agents } from '../src/agents/list.ts';
import { repoFile } from './rig/index.ts';

/** A folder may import from those before it. "" is the files at the top of src/. */
const LAYERS = [
  '',
  ...'windows jsonc message steps config attention terminal wsl records channels agents client setup doctor notifier settings-page cli'.split(
    ' ',
  ),
];

const files = readdirSync(repoFile('src'), { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.c?tsx?$/.test(file));
const layerOf = (file) => LAYERS.indexOf(file.includes('/') ? file.split('/')[0] : '');
const imports = files.flatMap((file) =>
  [...readFileSync(repoFile('src', file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.tsx?)'/g)].map(([, path]) => [
    file,
    posix.join(posix.dirname(file), path),
  ]),
);

test('imports point one way', () => {
  assert.ok(imports.length > 100);
  assert.deepEqual(
    files.filter((file) => layerOf(file) < 0),
    [],
  );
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
