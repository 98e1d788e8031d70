// An action under way, and what came of it.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Outcome } from '../../platform/platform.ts';
import { messageOf } from '../../system/errors.ts';
import type { StepReport } from '../../setup/run-step.ts';
import { usePage } from './context.ts';
import { Icon } from './icon.tsx';

export interface Note {
  readonly status: 'ok' | 'fault' | 'warning' | 'unknown';
  readonly text: string;
}

export interface Task {
  readonly isBusy: boolean;
  readonly notes: readonly Note[];
  run(work: () => Promise<Note[] | void>): Promise<void>;
}

/** The notes are about `subject` as it was when the work began, and go once it changes. */
export function useTask(subject?: unknown): Task {
  const [running, setRunning] = useState(0);
  const [result, setResult] = useState<{ subject: unknown; notes: Note[] }>();
  if (result && result.subject !== subject) setResult(undefined);
  async function run(work: () => Promise<Note[] | void>): Promise<void> {
    setRunning((count) => count + 1);
    setResult(undefined);
    setResult({ subject, notes: (await work().catch((error) => [fault(messageOf(error))])) ?? [] });
    setRunning((count) => count - 1);
  }
  return { isBusy: running > 0, notes: result && result.subject === subject ? result.notes : [], run };
}

export const fault = (text: string): Note => ({ status: 'fault', text });

export const noteOfOutcome = ({ channel, status, detail }: Outcome): Note => ({
  status: ({ ok: 'ok', skipped: 'unknown', failed: 'fault' } as const)[status],
  text: `${channel}: ${detail}`,
});

/** Leaves out those of `others`, which have cards of their own. */
export const setupFailures = (steps: readonly StepReport[], others: readonly { name: string }[] = []): Note[] =>
  steps
    .filter((step) => !others.some(({ name }) => name === step.name))
    .flatMap(({ error, fix = '' }) => (error ? fault(`${error} ${fix}`) : []));

/** Always there, as a screen reader announces only what changes within a region. */
export function Notes({ notes, id }: { notes: readonly Note[]; id?: string }): VNode {
  const { texts } = usePage();
  const translated = notes.map((note) => ({ ...note, text: texts.note(note.text) }));
  return (
    <div class="notes" id={id} role="status">
      {translated.map(({ status, text }) => (
        <p class={status} lang={/\p{Script=Hangul}/u.test(text) ? undefined : 'en'}>
          <Icon name={status} />
          {text}
        </p>
      ))}
    </div>
  );
}
