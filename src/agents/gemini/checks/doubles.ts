// A second copy of our extension, or of its hooks.
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../../../system/errors.ts';
import { type Finding, type Problem, topic } from '../../finding.ts';
import { removeValue } from '../../../settings-files/edit.ts';
import { parseSettings } from '../../../settings-files/parse.ts';
import { patiently } from '../../../settings-files/disk.ts';
import { decode } from '../../../settings-files/encoding.ts';
import { fields } from '../../payload.ts';
import { rewriting } from '../../shared/repair.ts';
import { extensionsAreBarred } from '../hooks.ts';
import { extensionFolder, extensionHooksFile, geminiFile, userSettingsFile } from '../paths.ts';
import { hooksIn, hooksInSettings, isOurs } from './listed-hooks.ts';
import { namesIn } from '../../../system/paths.ts';

export function checkDoubles(): Finding[] {
  const problems = extensionsAreBarred() ? [] : [...extensionCopies(), ...hookCopies()];
  return topic('gemini.doubled', "Gemini CLI has no second copy of toastbell's hooks.", problems);
}

/** Gemini skips an extension's file that is not plain JSON. */
const readJson = (file: string) => fields(attempt(() => JSON.parse(readFileSync(file, 'utf8'))));

function extensionCopies(): Problem[] {
  const extensions = dirname(extensionFolder());
  return namesIn(extensions)
    .map((name) => join(extensions, name))
    .filter((folder) => folder !== extensionFolder())
    .filter((folder) => readJson(join(folder, 'gemini-extension.json')).name === 'toastbell')
    .map((folder) => {
      const aside = freePath(geminiFile('extensions-set-aside', basename(folder)));
      return {
        status: 'fault',
        message: `${folder} is also named toastbell, and two extensions of one name stop Gemini CLI from starting (to do: move it to ${aside}).`,
        fix: 'Run "toastbell doctor --fix".',
        repair: () =>
          patiently('move', folder, () => {
            mkdirSync(dirname(aside), { recursive: true });
            renameSync(folder, aside);
          }),
      };
    });
}

const freePath = (path: string): string => (existsSync(path) ? freePath(`${path}.again`) : path);

function hookCopies(): Problem[] {
  const inExtension = hooksIn(readJson(extensionHooksFile()).hooks).map(({ command }) => command);
  const copies = inExtension.length ? hooksInSettings(process.cwd()).filter(isOurs) : [];
  return [...new Set(copies.map(({ file }) => file))].map((file) => {
    // Gemini runs equal hooks once.
    const runsTwice = copies.some((copy) => copy.file === file && !inExtension.includes(copy.command));
    const effect = runsTwice ? 'both run' : 'the copy would outlast "toastbell uninstall"';
    return {
      status: runsTwice ? 'fault' : 'warning',
      message: `toastbell's hook is in ${file} as well as in the extension, and ${effect}.`,
      fix: 'Remove the hooks named toastbell from that file.',
      ...(file === userSettingsFile() && rewriting('gemini', file, (bytes) => withoutOurs(decode(bytes)))),
    };
  });
}

function withoutOurs(text: string): string {
  const hook = hooksIn(parseSettings(text, 'lenient').hooks).find(isOurs);
  return hook ? withoutOurs(removeValue(text, hook.path)) : text;
}
