// Off Windows there is no addon, so the steps call whatever reg.exe a test lays down.
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openJournal } from '../../../src/setup/engine/journal.ts';
import { registryStep } from '../../../src/setup/engine/registry-step.ts';
import { readValue } from '../../../src/platform/windows/registry.ts';
import { needs } from '../../rig/needs.ts';
import { install, read, scratch, uninstall, write } from './scratch.ts';

const key = 'HKCU\\Software\\Shared\\Ours';
const step = registryStep({ owner: 'toastbell', key, values: { '': { Name: 'Toastbell' } } });

/** Returns the calls that changed something. */
function useRegExe(script, mode = 0o755) {
  const folder = join(process.env.TOASTBELL_HOME, 'System32');
  const changes = write(join(folder, 'changes'), '');
  const note = `case $1 in import | delete) printf '%s\\n' "$1 $2" >>'${changes}'; esac`;
  chmodSync(write(join(folder, 'reg.exe'), `#!/bin/sh\n${note}\n${script}`), mode);
  process.env.SystemRoot = process.env.TOASTBELL_HOME;
  return () => read(changes);
}

const EMPTY_REGISTRY = String.raw`[ "$1" = import ] || [ "$1 $2" = 'query HKCU\Software' ]`;

for (const [fault, script, cause, mode] of [
  ['is blocked', '', /EACCES/, 0o644],
  ['crashes', 'exit 5', /ended with 5/],
  ['is switched off by policy', 'exit 1', /refuses to read/],
  ['finds a key but cannot export it', '[ "$1" != export ]', /did not export/],
]) {
  test(`where reg.exe ${fault}, no key is taken for absent or empty`, needs('posix'), () => {
    scratch();
    useRegExe(EMPTY_REGISTRY);
    assert.deepEqual(install(step).changes, ['create the key']);

    const changes = useRegExe(script, mode);
    assert.throws(() => install(step), cause);
    assert.throws(uninstall, cause);
    assert.doesNotMatch(changes(), /import|Shared$/m);
    assert.ok(openJournal().find('registry', key), 'the next run can still undo it');
    assert.equal(readValue(key, 'Name'), undefined, 'a mere look-up falls back to its default');
  });
}
