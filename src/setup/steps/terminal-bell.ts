import { attempt, UsageError, UserError } from '../../system/errors.ts';
import { loadConfig } from '../../config/read.ts';
import { bellFlags, sameMeaning } from '../../settings-files/meaning.ts';
import { linkTarget } from '../../settings-files/disk.ts';
import { Draft } from '../engine/draft.ts';
import type { Journal, JournalRecord } from '../engine/journal.ts';
import { blankRecord, unrecordedValues } from '../engine/ownership.ts';
import { readSettings, readSettingsText } from '../../settings-files/settings-file.ts';
import { settingsStep, type WantedValue } from '../engine/settings-step.ts';
import type { Step } from '../engine/step.ts';
import { profilesIn } from '../../platform/windows/bell-audible.ts';
import { hasOwnToasts, type Terminal } from '../../platform/windows/terminals.ts';

export interface BellOptions {
  /** Comma-separated flags. */
  readonly style?: string;
  /** The absolute path of a .wav file. */
  readonly sound: string | undefined;
  /** What a flag of this run asks for, which replaces any value. */
  readonly explicit: { readonly style: boolean; readonly sound: boolean };
  /** The sound comes from the user's configuration, so it may replace one that Terminal already has. */
  readonly soundIsChosen: boolean;
  readonly allowOsc777: boolean;
}

const owner = 'terminal';

const inDefaults = (key: string): string[] => ['profiles', 'defaults', key];

/** Sets the bell of all profiles. An absent file is never created: Terminal would skip its first-run set-up. */
export function bellStep(terminal: Terminal, options: BellOptions): Step {
  const file = terminal.settingsFile;
  return {
    owner,
    target: file,
    plan(journal, planOptions) {
      const values = wantedValues(terminal, options);
      const shorthand = { path: ['profiles'], key: 'list' };
      const step = settingsStep({ owner, file, dialect: 'terminal', create: false, values, shorthand });
      const plan = step.plan(journal, planOptions);
      const needsRestart = plan.changes.length > 0 && linkTarget(file) !== file;
      const restart = needsRestart
        ? [`restart ${terminal.name}: its settings file is a link, so it does not notice the change`]
        : [];
      return { ...plan, notes: [...plan.notes, ...overridingProfiles(file), ...restart] };
    },
  };
}

/**
 * A record to undo, for a file that has toastbell's sound though no step has touched it: a new Terminal Preview
 * starts with a copy of the stable settings.
 */
export function unrecordedBell({ settingsFile }: Terminal, journal: Journal): JournalRecord | undefined {
  const record = blankRecord(owner, settingsFile, 'terminal');
  const draft = attempt(() => new Draft(record, readSettingsText(settingsFile)));
  if (!draft || journal.find('settings', settingsFile)) return undefined;
  const path = inDefaults('bellSound');
  const values = unrecordedValues(owner, [{ path, value: draft.valueAt(path) }], draft, journal);
  return values.length > 0 ? { ...record, values } : undefined;
}

/** Whether that default bellStyle is toastbell's own choice, which the step keeps right for Terminal's version. */
export function stepMendsStyle(file: string, style: unknown, journal: Journal): boolean {
  const written = journal.find('settings', file)?.values.find(({ path }) => path.at(-1) === 'bellStyle');
  const isOurs = written !== undefined && sameMeaning('terminal', written.path, written.value, style);
  return isOurs && loadConfig()['install.bellStyle'] === 'auto';
}

function wantedValues(terminal: Terminal, options: BellOptions): WantedValue[] {
  const { style, sound, explicit, soundIsChosen, allowOsc777 } = options;
  const values: WantedValue[] = [
    { path: inDefaults('bellStyle'), value: styleFor(terminal, style), override: explicit.style ? 'always' : 'once' },
  ];
  if (sound) {
    values.push({
      path: inDefaults('bellSound'),
      value: sound,
      override: explicit.sound ? 'always' : soundIsChosen ? 'once' : 'never',
    });
  }
  if (allowOsc777 && (hasOwnToasts(terminal) || terminal.version === undefined)) {
    values.push({ path: inDefaults('compatibility.allowOSC777'), value: true, override: 'once' });
  }
  return values;
}

function styleFor(terminal: Terminal, style: string | undefined): string | string[] {
  // Where Terminal has toasts, "all" would add one of them to toastbell's.
  if (style === undefined) return hasOwnToasts(terminal) ? ['audible', 'window', 'taskbar'] : 'all';
  const words = style.split(',').map((word) => word.trim().toLowerCase());
  const flags = bellFlags(words);
  if (!flags) {
    throw new UsageError(
      `"${style}" is not a bell style.`,
      'Use all, none, or any of audible, window, taskbar and notification, with commas between them.',
    );
  }
  if (words.includes('all')) return 'all';
  if (flags.includes('notification') && !hasOwnToasts(terminal)) {
    throw new UserError(
      `The bell style "notification" needs Windows Terminal 1.26, and ${terminal.settingsFile} belongs to ` +
        `${terminal.version ?? 'an unknown version'}. An older Terminal would refuse the whole file.`,
      'Leave "notification" out: toastbell shows its own toast.',
    );
  }
  return flags.length > 1 ? flags : (flags[0] ?? 'none');
}

function overridingProfiles(file: string): string[] {
  return profilesIn(readSettings(file, 'terminal')).flatMap((profile) => {
    const keys = ['bellStyle', 'bellSound'].filter((key) => key in profile);
    const name = JSON.stringify(profile.name ?? profile.guid ?? 'unnamed');
    return keys.length > 0 ? [`the profile ${name} keeps its own ${keys.join(' and ')}`] : [];
  });
}
