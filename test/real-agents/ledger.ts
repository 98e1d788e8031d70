// Compares what a scenario expected with what was shown. A live run and its replay are judged alike.

export interface Expected {
  /** Parts of the notification's title and body. */
  readonly title: string;
  readonly body?: string;
  readonly isSilent?: boolean;
  readonly isPush?: boolean;
  /** It may be skipped, like the first of two requests that come together. It then lends its sound to the next. */
  readonly isOptional?: boolean;
  /** The time of its cause. Before that it would be false. */
  from: number;
  /** When its wait was over. */
  overAt?: number;
}

export interface Shown {
  readonly at: number;
  readonly title: string;
  readonly body: string;
  readonly isPush?: boolean;
  replacedAt?: number;
  withdrawnAt?: number;
}

export type Faults = Record<'missed' | 'false' | 'doubled' | 'stale', string[]>;

export const noFaults = (): Faults => ({ missed: [], false: [], doubled: [], stale: [] });

/** A notification may outlast its wait by this long. */
export const STALE_MS = 3000;

/** A recording has the notifier's clock, which may be this far behind the scenario's. */
const CLOCKS_MS = 100;

export const fits = (wanted: Expected, { title, body, isPush }: Shown): boolean =>
  title.includes(wanted.title) && body.includes(wanted.body ?? '') && !isPush === !wanted.isPush;

export function judge(expected: readonly Expected[], shown: readonly Shown[], sounds: number): Faults {
  const faults = noFaults();
  const met = new Map<Expected, Shown>();
  for (const one of shown) {
    const due = expected.filter(
      (wanted) => fits(wanted, one) && one.at >= wanted.from && one.at <= (wanted.overAt ?? Infinity),
    );
    const wanted = due.find((candidate) => !met.has(candidate));
    if (wanted) met.set(wanted, one);
    else faults[due.length ? 'doubled' : 'false'].push(wordsOf(one));
  }
  for (const wanted of expected) {
    const one = met.get(wanted);
    const { overAt = Infinity } = wanted;
    if (!one) {
      if (!wanted.isOptional) faults.missed.push(wordsOf(wanted));
    } else if (one.withdrawnAt !== undefined && one.withdrawnAt < overAt - CLOCKS_MS) {
      faults.missed.push(`${wordsOf(one)} (withdrawn too soon)`);
    } else if (!one.isPush && (one.withdrawnAt ?? one.replacedAt ?? Infinity) > overAt + STALE_MS) {
      faults.stale.push(wordsOf(one));
    }
  }
  const audible = expected.filter((one) => !one.isSilent && !one.isPush && (one.isOptional || met.has(one))).length;
  const faulty = faults.false.length + faults.doubled.length;
  for (let count = sounds; count < audible; count++) faults.missed.push('a sound');
  for (let count = audible + faulty; count < sounds; count++) faults.doubled.push('a sound');
  return faults;
}

const wordsOf = ({ title, body = '', isPush }: Expected | Shown): string => `${isPush ? 'push ' : ''}${title}: ${body}`;
