import type { AlertKind, Request } from '../alert.ts';

export interface Phrases {
  readonly state: Readonly<Record<AlertKind, string>>;
  /** The body where the request is unknown. */
  readonly plain: Readonly<Record<AlertKind, string>>;
  readonly lead: Readonly<Record<Request['action'], string>>;
  readonly units: readonly [hours: string, minutes: string, seconds: string];
  requests(count: number): string;
  took(duration: string): string;
}

export const english: Phrases = {
  state: { approval: 'needs approval', question: 'has a question', done: 'finished', failed: 'failed' },
  plain: {
    approval: 'Waiting for you in the terminal.',
    question: 'Waiting for your answer in the terminal.',
    done: 'Ready for your next prompt.',
    failed: 'The turn ended with an error.',
  },
  lead: {
    run: 'Run',
    edit: 'Edit',
    create: 'Create',
    tool: 'Use tool',
    fetch: 'Fetch',
    plan: 'Approve the plan',
    sandbox: 'Widen the sandbox',
    say: '',
    answer: '',
  },
  units: [' h', ' min', ' s'],
  requests: (count) => `${count} requests`,
  took: (duration) => `Took ${duration}`,
};
