// Which files in toastbell's home are its own. TOASTBELL_HOME may name a folder that holds other things too.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt, UserError } from './errors.ts';
import { home, homeFile } from './home.ts';
import { removePath } from './remove.ts';
import { namesIn } from './paths.ts';

/** Written only where none of toastbell's names was taken. From then on, what has one of those names is toastbell's. */
const CLAIM_FILE = 'toastbell-home.txt';

/** A version and the hash of its build. */
export const RUNTIME_NAME = /^\d+\.\d+\.\d+\S*-[0-9a-f]{8}$/;

/** toastbell's folders, each with the names that it uses in there. */
const FOLDERS: Readonly<Record<string, RegExp>> = {
  bin: /^(hook\.(sh|ps1)|(hook|click|link|relay|toastbell)\.cjs|launcher\.js|runtime|node(\.exe)?(\.new)?)(\.tmp-\w+)?$/,
  assets: /^(icon(-small)?\.(png|ico)|chime(-soft)?\.wav)(\.tmp-\w+)?$/,
  runtime: RUNTIME_NAME,
  spool: /^[\d-]+(\.json)?$/,
  clicks: /^[a-z]+-[0-9a-f]{16,32}$/,
};

const STATE_FILES =
  /^(starting(\.\d+)?|snooze|island-place|sound-[0-9a-f]{8}\.wav(\.new)?|\d{13}-\d+\.spooled(\.json)?|(address|(sessions|notifications|telegram|connections|config\.last-good)\.json)(\.new)?|events(\.old)?\.log|toastbell-\w+\.sock)$/;
const KEPT_FILES = /^(config\.(jsonc|schema\.json)|journal(\.copy)?\.json|backups)$/;

/** How to tell toastbell's files in a home with no claim, as 0.1.0 left it or as the user began it. */
const SIGNATURES: readonly (readonly [name: RegExp, content: RegExp])[] = [
  [/^config\./, /toastbell|"\.\/config\.schema\.json"/],
  [/^(journal|sessions)\./, /^\{\s*"format": ?\d+,\s*"(records|sessions)"/],
  [/^events\./, /^\{"time":"[^"]+Z",.*"event":/],
  [/^address/, /toastbell-/],
  [/^(starting|snooze|notifications)/, /^(\d[\d ]*|[\d-]+T[\d:.]+Z|\[\["[0-9a-f]{16}".*)$/],
  [/^(backups|spool)$/, /^(([\w-]+-[0-9a-f]{16}-.+|\d{13}-\d+\.json)\n)*$/],
];

const isReserved = (name: string): boolean =>
  Object.hasOwn(FOLDERS, name) || STATE_FILES.test(name) || KEPT_FILES.test(name);

/** A file's text, or a folder's names. */
const contentOf = (path: string): string =>
  attempt(() => readFileSync(path, 'utf8')) ?? [...namesIn(path), ''].join('\n');

/** Things in the home that have one of toastbell's names, but are not its own. */
export function strangers(): string[] {
  const names = namesIn(home());
  const isClaimed = names.includes(CLAIM_FILE) || RUNTIME_NAME.test(contentOf(homeFile('bin', 'runtime')));
  return isClaimed ? [] : unproved(names);
}

function unproved(names: readonly string[]): string[] {
  const isDedicated = /toastbell/i.test(basename(home())) || names.every((name) => /^(config\.|toastbell-)/.test(name));
  const isProved = (name: string): boolean =>
    name.startsWith('toastbell-') ||
    (isDedicated && name.startsWith('config.')) ||
    SIGNATURES.some(([names, content]) => names.test(name) && content.test(contentOf(homeFile(name))));
  return names.filter((name) => isReserved(name) && !isProved(name));
}

export function requireOwnHome(): void {
  const taken = strangers();
  if (taken.length === 0) return;
  throw new UserError(
    `${home()} cannot be toastbell's home: it holds ${taken.join(', ')}, which toastbell did not make. Nothing was changed.`,
    `Set TOASTBELL_HOME to a folder of its own, such as ${join(home(), 'toastbell')}.`,
  );
}

/** Call it before any write to the home. The home holds requests and backups of settings, so it is the user's alone. */
export function makeHome(): void {
  requireOwnHome();
  mkdirSync(home(), { recursive: true, mode: 0o700 });
  const text = 'toastbell keeps its files in this folder. "toastbell uninstall" removes them, and nothing else.\n';
  attempt(() => writeFileSync(homeFile(CLAIM_FILE), text, { flag: 'wx' }));
}

export const ownFolders = (): string[] => Object.keys(FOLDERS).map((name) => homeFile(name));

/** toastbell's programs and state, without the configuration, the journal and the backups. */
export const ownFiles = (): string[] => [
  ...Object.entries(FOLDERS).flatMap(([folder, own]) =>
    namesIn(homeFile(folder)).flatMap((name) => (own.test(name) ? homeFile(folder, name) : [])),
  ),
  ...namesIn(home()).flatMap((name) => (STATE_FILES.test(name) ? homeFile(name) : [])),
];

/** The claim stays where the next install would take what is left for a stranger's. */
export function releaseClaim(): void {
  if (unproved(namesIn(home())).length === 0) removePath(homeFile(CLAIM_FILE));
}
