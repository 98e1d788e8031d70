// An action under way, and what came of it.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Outcome } from '../../platform/platform.ts';
import { messageOf } from '../../system/errors.ts';
import type { SetupReport } from '../../setup/install.ts';
import { Icon } from './icon.tsx';

/** Its text is the command line's, which is English. */
export interface Note {
  readonly status: 'ok' | 'fault' | 'warning' | 'unknown';
  readonly text: string;
}

export interface Task {
  readonly isBusy: boolean;
  readonly hasFailed: boolean;
  readonly notes: readonly Note[];
  run(work: () => Promise<Note[] | void>): Promise<void>;
}

export function useTask(): Task {
  const [running, setRunning] = useState(0);
  const [notes, setNotes] = useState<Note[]>([]);
  async function run(work: () => Promise<Note[] | void>): Promise<void> {
    setRunning((count) => count + 1);
    setNotes([]);
    setNotes((await work().catch((error): Note[] => [{ status: 'fault', text: messageOf(error) }])) ?? []);
    setRunning((count) => count - 1);
  }
  return { isBusy: running > 0, hasFailed: notes.some(({ status }) => status === 'fault'), notes, run };
}

export const noteOfOutcome = ({ channel, status, detail }: Outcome): Note => ({
  status: ({ ok: 'ok', skipped: 'unknown', failed: 'fault' } as const)[status],
  text: `${channel}: ${detail}`,
});

export const setupFailures = ({ steps }: SetupReport): Note[] =>
  steps.flatMap(({ error, fix = '' }) => (error ? { status: 'fault', text: `${error} ${fix}` } : []));

/** Always there, as a screen reader announces only what changes within a region. */
export const Notes = ({ notes, id }: { notes: readonly Note[]; id?: string }): VNode => (
  <div class="notes" id={id} role="status" lang="en">
    {notes.map(({ status, text }) => (
      <p class={status}>
        <Icon name={status} />
        {text}
      </p>
    ))}
  </div>
);
