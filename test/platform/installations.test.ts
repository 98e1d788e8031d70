import assert from 'node:assert/strict';
import { linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findTerminals, hasOwnToasts } from '../../src/platform/windows/terminals.ts';
import { needsSymlinks, scratch, write } from '../setup/engine/scratch.ts';

delete process.env.SCOOP;

const find = (folder, extraFiles = []) => findTerminals(extraFiles, { localAppData: folder, userProfile: folder });

test('every settings file that exists is found', () => {
  const { folder } = scratch();
  const files = [
    'Packages/Microsoft.WindowsTerminal_8wekyb3d8bbwe/LocalState',
    'Packages/Microsoft.WindowsTerminalCanary_8wekyb3d8bbwe/LocalState',
    'Microsoft/Windows Terminal',
    'scoop/persist/windows-terminal/settings',
  ].map((place) => write(join(folder, place, 'settings.json'), '{}'));
  write(join(folder, 'scoop/apps/windows-terminal/current/manifest.json'), '\uFEFF{"version": "1.26.10.0"}');
  const missing = join(folder, 'missing.json');
  const terminals = find(folder, [files[3], missing]);
  assert.deepEqual(
    terminals.map(({ settingsFile }) => settingsFile),
    [...files, missing],
  );
  assert.equal(terminals[3].version, '1.26.10.0');
});

test('the names of one file count once', needsSymlinks, () => {
  const { file, folder } = scratch('{}');
  const [symbolic, hard] = [join(folder, 'symbolic'), join(folder, 'hard')];
  symlinkSync(file, symbolic);
  assert.equal(find(folder, [file, symbolic]).length, 1);
  linkSync(file, hard);
  assert.equal(find(folder, [file, symbolic, hard]).length, 1);
});

test('Terminal has its own toasts from 1.26', () => {
  const versions = [undefined, '1.9.0', '1.25.1912.0', '1.26', '1.26.0.0', '2.0'];
  assert.deepEqual(
    versions.filter((version) => hasOwnToasts({ version })),
    ['1.26', '1.26.0.0', '2.0'],
  );
});
