import { fields, items, text } from '../../payload.ts';
import { HOOK_NAME } from '../hooks.ts';
import { settingLayers } from '../settings.ts';

export interface ListedHook {
  readonly event: string;
  readonly matcher: string;
  /** What Gemini calls it: its name, or else its command. */
  readonly name: string;
  readonly command: string;
  /** Where it is in the settings. The only hook of a group stands for the group. */
  readonly path: readonly (string | number)[];
}

/** The hooks in the value of a `hooks` key. */
export const hooksIn = (value: unknown): ListedHook[] =>
  Object.entries(fields(value)).flatMap(([event, groups]) =>
    items(groups)
      .map(fields)
      .flatMap((group, groupIndex) =>
        items(group.hooks)
          .map(fields)
          .map(({ name, command }, index, all) => ({
            event,
            matcher: text(group.matcher).trim(),
            name: text(name) || text(command),
            command: text(command),
            path: ['hooks', event, groupIndex, ...(all.length > 1 ? ['hooks', index] : [])],
          })),
      ),
  );

/** Gemini runs the hooks of all settings files. */
export const hooksInSettings = (cwd: string): (ListedHook & { file: string })[] =>
  settingLayers('hooks', cwd).flatMap(({ file, value }) => hooksIn(value).map((hook) => ({ ...hook, file })));

/** The name alone is no proof: users may give it to a hook that runs `toastbell send`. */
export const isOurs = ({ name, command, event }: ListedHook): boolean =>
  name === HOOK_NAME && command.includes(` gemini ${event} `);
