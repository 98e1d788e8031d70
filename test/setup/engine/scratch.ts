import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { hookCommand } from '../../../src/agents/hook-command.ts';
import { openJournal } from '../../../src/setup/engine/journal.ts';
import { settingsStep } from '../../../src/setup/engine/settings-step.ts';
import { planUndo } from '../../../src/setup/engine/undo.ts';
import { bellStep } from '../../../src/setup/steps/terminal-bell.ts';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'toastbell-steps-')));
after(() => rmSync(root, { recursive: true, force: true }));

export const needsSymlinks = { skip: process.platform === 'win32' && 'symbolic links need a privilege on Windows' };

export const read = (file) => readFileSync(file, 'utf8');

export function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

/** A new home for toastbell, and a folder of the user's with a settings file in it if there is `content`. */
export function scratch(content?) {
  const base = mkdtempSync(join(root, 'case-'));
  const [home, folder] = [join(base, 'home'), join(base, 'user')];
  process.env.TOASTBELL_HOME = home;
  mkdirSync(folder);
  const file = join(folder, 'app', 'settings.json');
  if (content !== undefined) write(file, content);
  return { home, folder, file };
}

export function contentsOf(folder) {
  const contentOf = (path) => (statSync(path).isDirectory() ? 'folder' : readFileSync(path, 'latin1'));
  return Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => [name, contentOf(join(folder, name))]),
  );
}

export const plan = (step, repair = false) => step.plan(openJournal(), { repair });

export function install(step, repair = false) {
  const planned = plan(step, repair);
  if (planned.changes.length > 0) planned.apply();
  return planned;
}

/** Undoes every record, oldest first, and returns the notes. */
export function uninstall() {
  const journal = openJournal();
  return journal.records.flatMap((record) => {
    const planned = planUndo(record, journal);
    planned.apply();
    return planned.notes;
  });
}

export const agentStep = (file, wanted) =>
  settingsStep({ owner: 'agent', file, dialect: 'comments', create: true, ...wanted });

export const chime = () => join(process.env.TOASTBELL_HOME, 'bin', 'chime.wav');

export const terminalStep = (settingsFile, { version, ...options } = {}) =>
  bellStep(
    { name: 'Windows Terminal', settingsFile, version },
    { sound: chime(), explicit: { style: false, sound: false }, soundIsChosen: false, allowOsc777: false, ...options },
  );

/** Hooks whose command has toastbell's form, and differs with `version`. */
export const wantedHooks = (version = 'ring', events = ['AfterAgent', 'Notification']) => ({
  key: 'hooks',
  events,
  isGrouped: true,
  hooksFor: (event, homes) => [
    { name: 'toastbell', type: 'command', command: hookCommand({ agent: version, event, form: 'inline', homes }) },
  ],
});

export const geminiWanted = (version = 'ring') => ({
  values: [{ path: ['general', 'enableNotifications'], value: true, override: 'once' }],
  hooks: wantedHooks(version),
});
