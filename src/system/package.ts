import { join } from 'node:path';
import { version } from '../../package.json';

export { version };

/** A file of the running toastbell: the npm package, the MSI's folder or the copy in toastbell's home. */
export const packageFile = (...parts: string[]): string => join(import.meta.dirname, '..', '..', ...parts);

/** Compares dotted version numbers. */
export const isNewer = (one: string, other: string): boolean => {
  const others = other.split('.');
  const differences = one.split('.').map((part, index) => parseInt(part) - parseInt(others[index] ?? '0'));
  return (differences.find(Boolean) ?? 0) > 0;
};
