// tsx installer/build.ts [MSI]: builds the MSI from dist/ and writes its winget manifests. Given one, only the manifests.
import { relative } from 'node:path';
import { config } from '../package.json';
import { codeOf, fixOf, messageOf } from '../src/system/errors.ts';
import { buildMsi } from './msi.ts';
import { writeManifests } from './winget.ts';

try {
  const msi = process.argv[2] ?? buildMsi('.', 'out');
  for (const file of [msi, ...writeManifests(msi, config.releases)]) console.log(relative('.', file));
  if (new URL(config.releases).hostname.endsWith('.invalid'))
    console.log('The manifests name a placeholder address. Set config.releases in package.json before you publish.');
} catch (error) {
  console.error(messageOf(error));
  if (fixOf(error)) console.error(fixOf(error));
  if (codeOf(error) === 'ENOENT') console.error('The build needs dist/, wixl, msitools and micromamba.');
  process.exitCode = 1;
}
