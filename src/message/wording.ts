import type { AlertKind, Detail } from './detail.ts';
import type { Phrases } from './phrases.ts';

export interface Words {
  readonly title: string;
  readonly body: string;
  readonly footer?: string | undefined;
}

export interface Subject {
  readonly kind: AlertKind;
  readonly project: string;
  readonly agent: string;
  /** One for each open request, or one of a result. An unknown one has no text. */
  readonly details: readonly Detail[];
  readonly turnMs?: number | undefined;
  readonly turns?: number;
}

export function wordsFor({ kind, project, agent, details, turnMs, turns = 1 }: Subject, phrases: Phrases): Words {
  const known = details.map((detail) => describeDetail(detail, phrases)).filter(Boolean);
  const count = details.length > 1 ? phrases.requests(details.length) : turns > 1 && phrases.turns(turns);
  return {
    title: `${project ? `${project} · ` : ''}${agent} ${phrases.state[kind]}${count ? ` (${count})` : ''}`,
    body: known.join('\n') || phrases.plain[kind],
    footer: turnMs === undefined ? undefined : phrases.took(duration(turnMs, phrases)),
  };
}

export const describeDetail = ({ action, text }: Detail, phrases: Phrases): string =>
  [phrases.lead[action], text].filter(Boolean).join(': ');

/** The two largest units, such as "2 min 5 s". */
export function duration(ms: number, { units }: Phrases): string {
  const seconds = Math.max(1, Math.round(ms / 1000));
  const amounts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const largest = amounts.findIndex(Boolean);
  const shown = amounts.map((amount, unit) => (amount && unit <= largest + 1 ? `${amount}${units[unit]}` : ''));
  return shown.filter(Boolean).join(' ');
}

/** A project's label may hold the start of the task already, to tell two sessions apart. */
export const taskBeside = ({ project, task }: { project: string; task: string }): string =>
  project.includes(`(${task.slice(0, 12)}`) ? '' : task;
