// The parts of the platform that are alike on every system.
import { existsSync } from 'node:fs';
import { attempt, codeOf, messageOf } from '../system/errors.ts';
import type { FocusOutcome, Origin, Platform, TerminalObservation } from './platform.ts';

export interface ProcessFacts extends Pick<Origin, 'tty'> {
  readonly born: number;
  readonly parent: number;
}

export interface NamedProcess extends Pick<Origin, 'env'> {
  readonly pid: number;
  readonly folder: string;
}

const MOST_ANCESTORS = 32;

interface ProcessTable extends Pick<Platform, 'originOfProcess' | 'isRunning' | 'ancestorsOf'> {
  observeProcess(origin: Origin): TerminalObservation;
}

/** All that follows from a system's way to describe one process. */
export function processTable(describe: (pid: number) => ProcessFacts | undefined): ProcessTable {
  const find = (pid: number): ProcessFacts | undefined =>
    Number.isSafeInteger(pid) && pid > 0 ? attempt(() => describe(pid)) : undefined;
  const isRunning: Platform['isRunning'] = ({ pid, born }) => pid !== undefined && find(pid)?.born === born;
  return {
    isRunning,
    originOfProcess(pid, env) {
      const found = find(pid);
      return found ? { env, pid, born: found.born, ...(found.tty && { tty: found.tty }) } : { env };
    },
    ancestorsOf(pid) {
      const ancestors: number[] = [];
      for (let child = find(pid); child && ancestors.length < MOST_ANCESTORS;) {
        const parent = find(child.parent);
        // A parent younger than its child is a stranger who was given the dead parent's id.
        if (!parent || parent.born > child.born) break;
        ancestors.push(child.parent);
        child = parent;
      }
      return ancestors;
    },
    observeProcess: (origin) => ({
      isGone: origin.pid === undefined ? undefined : !isRunning(origin),
      isTerminalClosed: origin.tty ? !existsSync(origin.tty) : origin.shell && !isRunning(origin.shell),
    }),
  };
}

/** Sends signal 0. Returns the code of the error, if there is one. */
export function probeProcess(pid: number): string | undefined {
  try {
    return void process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) ?? 'EINVAL';
  }
}

export const localeIsKorean = (): boolean => new Intl.Collator().resolvedOptions().locale.startsWith('ko');

export const CLOSED: FocusOutcome = { status: 'closed', detail: 'its terminal has been closed' };
export const RAISED: FocusOutcome = { status: 'reached', detail: 'window raised' };

export const focusFailed = (error: unknown): FocusOutcome => ({ status: 'failed', detail: messageOf(error) });
