import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../system/errors.ts';
import type { Dialect } from '../../settings-files/dialect.ts';
import { removeValue, setSource, setValue, sourceAt, unwrapValue, wrapValue } from '../../settings-files/edit.ts';
import { sameMeaning } from '../../settings-files/meaning.ts';
import { isObject, parseSettings, valueAt } from '../../settings-files/parse.ts';
import type { Path } from '../../settings-files/tree.ts';
import type { OwnContainer, OwnEntry, OwnValue, SettingsRecord } from './records.ts';
import { settingsIn } from '../../settings-files/settings-file.ts';

/** An array that stands for an object with that array under `key`, as Windows Terminal's `profiles` may. */
export interface Shorthand {
  readonly path: readonly string[];
  readonly key: string;
}

export const nameOf = (path: Path): string => path.join('.');

export const samePath = (one: { path: Path }, other: { path: Path }): boolean =>
  isDeepStrictEqual(one.path, other.path);

/** A settings file being edited in memory, with an account of the edits. */
export class Draft {
  readonly changes: string[] = [];
  readonly notes: string[] = [];
  containers: OwnContainer[];
  readonly #file: string;
  readonly #dialect: Dialect;
  readonly #shorthand: Shorthand | undefined;
  #text = '';
  #settings: Record<string, unknown> = {};

  constructor({ target, dialect, containers }: SettingsRecord, text: string | undefined, shorthand?: Shorthand) {
    this.#file = target;
    this.#dialect = dialect;
    this.#shorthand = shorthand;
    this.containers = containers;
    if (text !== undefined) this.#edit(text);
  }

  get text(): string {
    return this.#text;
  }

  valueAt(path: Path): unknown {
    return valueAt(this.#settings, path);
  }

  holds({ path, value }: { path: Path; value: unknown }): boolean {
    return sameMeaning(this.#dialect, path, this.valueAt(path), value);
  }

  set(path: string[], value: unknown): void {
    this.#makeRoom(path, 'an object');
    this.#edit(setValue(this.#text, path, value), `set ${nameOf(path)} to ${JSON.stringify(value)}`);
  }

  append({ path, item }: OwnEntry): void {
    this.#makeRoom([...path, ''], 'a list');
    const end = [...path, this.#itemsAt(path).length];
    this.#edit(setValue(this.#text, end, item), `add toastbell's entry to ${nameOf(path)}`);
  }

  /** Changes or, for undefined, removes a part of one of toastbell's entries. */
  write(place: Path, value: unknown, change: string): void {
    this.#edit(value === undefined ? removeValue(this.#text, place) : setValue(this.#text, place, value), change);
  }

  /** Takes out what is still as toastbell wrote it. */
  withdraw(values: readonly OwnValue[]): void {
    for (const value of values) this.#withdrawValue(value);
    this.prune(values.map(({ path }) => path));
  }

  /** Takes out toastbell's containers at and above these paths, where they are empty. */
  prune(paths: readonly Path[]): void {
    const isAffected = ({ path }: OwnContainer): boolean =>
      paths.some((own) => path.every((key, index) => own[index] === key));
    const deepestFirst = this.containers.filter(isAffected).sort((one, other) => other.path.length - one.path.length);
    for (const container of deepestFirst) this.#pruneOne(container);
  }

  adopt(path: string[]): void {
    if (!this.containers.some((own) => samePath(own, { path }))) this.#claim({ path });
  }

  #withdrawValue(own: OwnValue): void {
    const { path, before } = own;
    const original = before === undefined ? undefined : parseSettings(`{"value":${before}}`, this.#dialect).value;
    if (this.valueAt(path) === undefined || this.holds({ path, value: original })) return;
    if (!this.holds(own)) this.notes.push(`${nameOf(path)} stays, as you have changed it`);
    else if (before === undefined) this.#edit(removeValue(this.#text, path), `remove ${nameOf(path)}`);
    else this.#edit(setSource(this.#text, path, before), `set ${nameOf(path)} back to ${JSON.stringify(original)}`);
  }

  #pruneOne({ path, before, wraps }: OwnContainer): void {
    if (wraps !== undefined) return this.#edit(unwrapValue(this.#text, path, wraps));
    if (!isHollow(sourceAt(this.#text, path))) return;
    this.#edit(before === undefined ? removeValue(this.#text, path) : setSource(this.#text, path, before));
  }

  /** Checks the containers above `path`, of which the nearest must be `nearest`, and records those that become ours. */
  #makeRoom(path: string[], nearest: 'an object' | 'a list'): void {
    for (const depth of path.keys()) {
      const above = path.slice(0, depth);
      const value = this.valueAt(above);
      const source = sourceAt(this.#text, above);
      const needed = depth === path.length - 1 ? nearest : 'an object';
      if (Array.isArray(value) && this.#shorthand && samePath(this.#shorthand, { path: above })) {
        const { key } = this.#shorthand;
        this.#edit(
          wrapValue(this.#text, above, key),
          `move the list in ${nameOf(above)} to ${nameOf([...above, key])}`,
        );
        this.#claim({ path: above, wraps: key });
      } else if (value === undefined || value === null) {
        this.#claim({ path: above, before: source });
      } else if (!(needed === 'a list' ? Array.isArray(value) : isObject(value))) {
        throw new UserError(
          `Cannot change ${this.#file}: ${nameOf(above)} is not ${needed}. It was left as it is.`,
          `Correct or remove ${nameOf(above)}, then try again.`,
        );
      } else if (isHollow(source) && !this.containers.some((own) => samePath(own, { path: above }))) {
        this.#claim({ path: above, before: source });
      }
    }
  }

  #claim(container: OwnContainer): void {
    this.containers = [...this.containers.filter((own) => !samePath(own, container)), container];
  }

  #itemsAt(path: Path): unknown[] {
    const items = this.valueAt(path);
    return Array.isArray(items) ? items : [];
  }

  /** Every edit passes the owner's parser before it counts. */
  #edit(text: string, change?: string): void {
    this.#settings = settingsIn(this.#file, text, this.#dialect);
    this.#text = text;
    if (change && !this.changes.includes(change)) this.changes.push(change);
  }
}

/** An object or array with nothing in it, not even a comment. */
export const isHollow = (source: string | undefined): boolean => /^\s*[[{]\s*[\]}]\s*$/.test(source ?? '');
