import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { description, keywords, license } from '../package.json';
import { readTable } from './msi.ts';
import { sha256 } from './node.ts';

const IDENTIFIER = 'Toastbell.Toastbell';
const SCHEMA_VERSION = '1.28.0';

/** Writes the three manifests into winget/ beside a finished MSI, whose hash and codes they hold. Returns their paths. */
export function writeManifests(msi: string, releases: string): string[] {
  const properties: Record<string, string> = Object.fromEntries(readTable(msi, 'Property'));
  const { ProductName, Manufacturer, ProductVersion, ProductCode, UpgradeCode } = properties;
  const folder = join(dirname(msi), 'winget');
  mkdirSync(folder, { recursive: true });

  function write(suffix: string, type: string, fields: object): string {
    const file = join(folder, `${IDENTIFIER}${suffix}.yaml`);
    const schema = `https://aka.ms/winget-manifest.${type}.${SCHEMA_VERSION}.schema.json`;
    const manifest = {
      PackageIdentifier: IDENTIFIER,
      PackageVersion: ProductVersion,
      ...fields,
      ManifestType: type,
      ManifestVersion: SCHEMA_VERSION,
    };
    writeFileSync(file, `# yaml-language-server: $schema=${schema}\n\n${stringify(manifest, { lineWidth: 0 })}`);
    return file;
  }

  return [
    write('', 'version', { DefaultLocale: 'en-US' }),
    write('.installer', 'installer', {
      MinimumOSVersion: '10.0.0.0',
      InstallerType: 'msi',
      // No Scope: Windows may list a per-user MSI under HKLM, and winget then refuses to upgrade a "user" one.
      InstallerSwitches: { InstallLocation: 'INSTALLDIR="<INSTALLPATH>"' },
      UpgradeBehavior: 'install',
      Commands: ['toastbell'],
      Protocols: ['toastbell'],
      ProductCode,
      AppsAndFeaturesEntries: [{ ProductCode, UpgradeCode }],
      Installers: [
        {
          Architecture: 'x64',
          InstallerUrl: `${releases}/download/v${ProductVersion}/${basename(msi)}`,
          InstallerSha256: sha256(msi).toUpperCase(),
        },
      ],
    }),
    write('.locale.en-US', 'defaultLocale', {
      PackageLocale: 'en-US',
      Publisher: Manufacturer,
      PackageName: ProductName,
      License: license,
      ShortDescription: description,
      Moniker: 'toastbell',
      Tags: keywords,
      ReleaseNotesUrl: `${releases}/tag/v${ProductVersion}`,
    }),
  ];
}
