import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { buildMsi, readTable } from '../../installer/msi.ts';
import { writeManifests } from '../../installer/winget.ts';
import { version } from '../../package.json';
import { dataFile, needs, repoFile, suiteScope, tempFolder } from '../rig/index.ts';

describe('the finished MSI', needs('msi', 'wine'), () => {
  const out = tempFolder(suiteScope());
  let msi, manifests;
  before(() => {
    msi = buildMsi(repoFile(), out);
    manifests = writeManifests(msi, 'https://example.org/releases').map((file) => readFileSync(file, 'utf8'));
  });

  test('is small, for x64, and asks for no elevation', () => {
    assert.ok(statSync(msi).size < 45_000_000);
    const summary = execFileSync('msiinfo', ['suminfo', msi], { encoding: 'utf8' });
    assert.match(summary, /^Template: x64;/m);
    assert.match(summary, /^Source: 10 /m);
    assert.equal(Object.fromEntries(readTable(msi, 'Property')).ALLUSERS, undefined);
  });

  test('runs set-up as the user, waits for it and ignores its failure', () => {
    const types = Object.fromEntries(readTable(msi, 'CustomAction'));
    const [programInProperty, ignoreExitCode, deferred] = [50, 0x40, 0x400];
    for (const action of ['SetUp', 'UndoSetUp'])
      assert.equal(Number(types[action]), programInProperty + ignoreExitCode + deferred);
  });

  test('replaces older versions and its own, and only detects newer ones', () => {
    assert.deepEqual(Object.fromEntries(readTable(msi, 'Upgrade').map((row) => [row[6], row.slice(1, 5)])), {
      OLDERVERSION: ['0.0.0', version, '', '768'],
      NEWERVERSION: [version, '', '', '2'],
    });
  });

  test('is the one that the installer manifest describes', () => {
    const { ProductCode, UpgradeCode } = Object.fromEntries(readTable(msi, 'Property'));
    const installer = parse(manifests[1]);
    assert.deepEqual(installer.AppsAndFeaturesEntries, [{ ProductCode, UpgradeCode }]);
    assert.equal(installer.Scope, undefined, 'with a scope, winget refuses to upgrade');
    assert.deepEqual(installer.Installers, [
      {
        Architecture: 'x64',
        InstallerUrl: `https://example.org/releases/download/v${version}/toastbell-${version}-x64.msi`,
        InstallerSha256: createHash('sha256').update(readFileSync(msi)).digest('hex').toUpperCase(),
      },
    ]);
  });

  test("has manifests that winget's schemas accept", needs('data'), () => {
    const types = manifests.map((text) => {
      const [, type, edition] = /^# .*winget-manifest\.(\w+)\.([\d.]+)\.schema\.json$/m.exec(text);
      const schema = JSON.parse(readFileSync(dataFile('schemas', `manifest.${type}.${edition}.json`), 'utf8'));
      const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
      const manifest = parse(text);
      assert.ok(ajv.validate(schema, manifest), ajv.errorsText());
      // The schemas allow unknown fields, which winget warns of.
      for (const field of Object.keys(manifest)) assert.ok(field in schema.properties, field);
      return type;
    });
    assert.deepEqual(types, ['version', 'installer', 'defaultLocale']);
  });
});

test('a version that an MSI cannot hold is refused', (t) => {
  const folder = tempFolder(t);
  for (const unfit of ['1.0.0-beta.1', '256.0.0', '1.0.65536']) {
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ version: unfit }));
    assert.throws(() => buildMsi(folder, folder), /An MSI cannot have the version/);
  }
});
