#!/usr/bin/env node
// Runs the commands' bundle from V8's code cache, as compiling it takes longer than most commands do.
// Node 20 has no compile cache of its own, and a later Node's would write to disk even for a dry run.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';
import { otherOwner } from '../system/owner.ts';
import { packageFile } from '../system/package.ts';
import { ownRuntime } from '../platform/runtime.ts';

const cacheFile = homeFile('runtime', ownRuntime(), `${process.version}-${process.arch}.cache`);

/** V8 trusts a cache blindly and would crash on a damaged one, so the file holds it twice. */
function readCache(): Buffer | undefined {
  const both = attempt(() => readFileSync(cacheFile));
  const first = both?.subarray(0, both.length / 2);
  return first?.length && first.equals(both!.subarray(first.length)) ? first : undefined;
}

const filename = packageFile('dist', 'commands.cjs');
// Root must not run code that another user can change.
const cachedData = otherOwner() ? undefined : readCache();
// The build leaves only ASCII in it.
const script = new Script(`(function (require, __dirname) {${readFileSync(filename, 'latin1')}\n})`, {
  filename,
  cachedData,
});

// At the end of `install`, the cache holds most of what the other commands run.
process.on('exit', () => {
  const isInstall = process.argv[2] === 'install' && !process.argv.includes('--dry-run');
  if (!isInstall || (cachedData && !script.cachedDataRejected)) return;
  const cache = script.createCachedData();
  attempt(() => writeFileSync(cacheFile, Buffer.concat([cache, cache])));
});
script.runInThisContext()(require, dirname(filename));
