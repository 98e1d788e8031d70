// Runs a file as the body of an async function, and writes what it returns beside it.
const { readFileSync, writeFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');

const file = process.argv[2];
const AsyncFunction = (async () => {}).constructor;
const requireFromRepo = createRequire(join(__dirname, '../../../package.json'));

new AsyncFunction('require', 'koffi', readFileSync(file, 'utf8'))(requireFromRepo, require('koffi')).then((value) =>
  writeFileSync(`${file}.json`, JSON.stringify({ value })),
);
