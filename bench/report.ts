import { median, quantile } from './measure.ts';

interface Series {
  readonly name: string;
  readonly samples: readonly number[];
  /** The most that is allowed. */
  readonly target?: number | undefined;
}

export function table(title: string, head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [`### ${title}`, '', ...lines].join('\n');
}

/** The cells "Target" and "Result". */
export const verdict = (value: number, target: number | undefined, unit = ''): string[] =>
  target === undefined ? ['', ''] : [`≤ ${target}${unit}`, value <= target ? 'met' : '**missed**'];

const ms = (value: number): string => value.toFixed(value < 100 ? 1 : 0);

export const spread = (samples: readonly number[]): string[] => [
  `${ms(median(samples))} ms`,
  `${ms(quantile(samples, 0.25))} to ${ms(quantile(samples, 0.75))} ms`,
];

/** Each median as a ratio to the first one. Targets are ratios. */
export function ratioTable(title: string, series: readonly Series[]): string {
  const rows = series.map(({ name, samples, target }) => {
    const ratio = median(samples) / median(series[0]!.samples);
    return [name, ...spread(samples), ratio.toFixed(2), ...verdict(ratio, target)];
  });
  return table(title, ['Case', 'Median', 'Middle half', 'Ratio', 'Target', 'Result'], rows);
}

/** Targets are milliseconds, and hold for the worst sample. */
export function timeTable(title: string, series: readonly Series[]): string {
  const rows = series.map(({ name, samples, target }) => {
    const worst = Math.max(...samples);
    return [name, ...spread(samples), `${ms(worst)} ms`, ...verdict(worst, target, ' ms')];
  });
  return table(title, ['Case', 'Median', 'Middle half', 'Worst', 'Target for the worst', 'Result'], rows);
}
