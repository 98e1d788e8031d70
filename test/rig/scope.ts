import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { waitFor } from './wait.ts';

type Cleanup = () => unknown;

/** What a fixture lives as long as: a test's `t`, or `suiteScope()`. */
export type Scope = { after(cleanup: Cleanup): void };

const stacks = new WeakMap<Scope, Cleanup[]>();

/** Like `scope.after`, but last in, first out, so that a process ends before its folder goes. */
export function defer(scope: Scope, cleanup: Cleanup): void {
  if (!stacks.has(scope)) {
    const stack: Cleanup[] = [];
    stacks.set(scope, stack);
    scope.after(() => unwind(stack));
  }
  stacks.get(scope)!.push(cleanup);
}

async function unwind(stack: Cleanup[]): Promise<void> {
  if (stack.length === 0) return;
  try {
    await stack.pop()!();
  } finally {
    await unwind(stack);
  }
}

/** A scope that ends with the suite or file in whose body it is called. Hand it to a fixture in `before`. */
export function suiteScope(): Scope {
  const stack: Cleanup[] = [];
  after(() => unwind(stack));
  return { after: (cleanup) => stack.push(cleanup) };
}

export function tempFolder(scope: Scope): string {
  // The temporary folder of macOS has so long a path that no Unix socket fits below it.
  const parent = process.platform === 'darwin' ? '/tmp' : tmpdir();
  const folder = realpathSync.native(mkdtempSync(join(parent, 'tb-')));
  // A child of a killed notifier may still add a file, and rmSync's own retries do not list the folder again.
  defer(scope, () => waitFor(() => (rmSync(folder, { recursive: true, force: true }), true), `${folder} to go`));
  return folder;
}
