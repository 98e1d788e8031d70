import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { references } from '../scripts/references.ts';
import { repoFile } from './rig/index.ts';

process.chdir(repoFile());

test('the command and configuration references are as "npm run docs" makes them', async () => {
  for (const [file, text] of await references()) assert.equal(readFileSync(file, 'utf8'), text, file);
});

test('every link leads to a file, and the README lists every page', () => {
  const pages = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  for (const page of [...pages, ...readdirSync('.').filter((name) => name.endsWith('.md'))]) {
    for (const [, target] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), `${page} links to ${target}`);
    }
  }
  assert.deepEqual(
    pages.filter((page) => !readFileSync('README.md', 'utf8').includes(`(${page})`)),
    [],
  );
});
