// Where the rules are kept, and which other policy files Gemini reads.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { items, text } from '../../payload.ts';
import { geminiFile } from '../paths.ts';
import { settingLayers } from '../settings.ts';
import { expandHome, namesIn } from '../../../system/paths.ts';

/** Where 0.1.0 kept the rules. */
const formerFile = (): string => geminiFile('policies', 'toastbell.toml');
/** Of two rules with one priority Gemini takes the first that it reads, so this name sorts after the user's. */
const lastFile = (): string => geminiFile('policies', '~toastbell.toml');

export const ownFiles = (): string[] => [formerFile(), lastFile()].filter((file) => existsSync(file));

export const policyFile = (): string => ownFiles()[0] ?? wantedFile();

/** A file that policyPaths names keeps its name, or Gemini would no longer read it. */
export const wantedFile = (): string =>
  policyPaths().some((path) => !relative(path, formerFile())) ? formerFile() : lastFile();

/** Gemini joins the lists of all its settings files, weakest first. */
export const policyPaths = (): string[] =>
  settingLayers('policyPaths', process.cwd())
    .toReversed()
    .flatMap(({ value }) => items(value))
    .map((path) => resolve(expandHome(text(path))));

/** The user's policy files in the order that Gemini reads them, with toastbell's where it is or will be. */
export function userFiles(): string[] {
  const [paths, wanted] = [policyPaths(), wantedFile()];
  return (paths.length ? paths : [dirname(wanted)]).flatMap((path) =>
    relative(path, dirname(wanted)) ? policiesAt(path) : [...new Set([...policiesAt(path), wanted])].toSorted(),
  );
}

export function laterFiles(): string[] {
  const [files, wanted] = [userFiles(), wantedFile()];
  const ours = files.findIndex((file) => !relative(file, wanted));
  return ours < 0 ? [] : files.slice(ours + 1);
}

export const extensionFiles = (): string[] =>
  entriesOf(geminiFile('extensions')).flatMap((folder) => policiesAt(join(folder, 'policies')));

const policiesAt = (path: string): string[] => [path, ...entriesOf(path)].filter((file) => file.endsWith('.toml'));

const entriesOf = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
