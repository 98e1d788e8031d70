import { homedir } from 'node:os';
import { isObject } from '../jsonc/parse.ts';
import { settings } from './schema.ts';

export interface Entry {
  readonly key: string;
  readonly path: string[];
  readonly value: unknown;
}

/** Settings are nested, but a key written with dots, as VS Code's are, means the same. Of two, the last counts. */
export const entriesIn = (group: unknown, above: string[] = []): Entry[] =>
  Object.entries(isObject(group) ? group : {}).flatMap(([name, value]) => {
    const path = [...above, name];
    const key = path.join('.');
    return isObject(value) && !Object.hasOwn(settings, key) ? entriesIn(value, path) : { key, path, value };
  });

/** No shell has read what comes from the file or the settings page. */
export const expandHome = (path: string): string => path.replace(/^~(?=[\\/])/, homedir);
