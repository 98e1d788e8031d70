import type { SetupReport } from '../setup/install.ts';
import type { StepReport } from '../setup/run-step.ts';
import { spellHints } from './hints.ts';
import { colour, type JsonFlag, mark, printResult } from './output.ts';

const MARKS = { ok: mark.good, changed: mark.good, pending: mark.warn, failed: mark.bad };

export function describeStep({ label, target, status, changes, notes, error, fix }: StepReport): string[] {
  const details = [
    ...changes.map((change) => (status === 'pending' ? `to do: ${change}` : change)),
    ...notes.map(spellHints),
    error,
    fix && spellHints(fix),
  ];
  return [`${MARKS[status]} ${colour.bold(label)}  ${target}`, ...details.filter(Boolean).map((line) => `    ${line}`)];
}

const colourDiffLine = (line: string): string =>
  line.startsWith('+') ? colour.green(line) : line.startsWith('-') ? colour.red(line) : line;

/** Prints the steps that have something to say, then the verdict. */
export function printSetup(report: SetupReport, flags: JsonFlag, verdicts: { changed: string; same: string }): void {
  const isFailed = report.steps.some(({ status }) => status === 'failed');
  printResult(report, flags, ({ steps, advice }) => {
    const told = steps.filter(({ status, notes }) => status !== 'ok' || notes.length);
    const diffs = told.flatMap(({ diff }) => (diff ? ['', ...diff.trimEnd().split(/\r?\n/).map(colourDiffLine)] : []));
    const verdict = steps.some(({ changes }) => changes.length) ? verdicts.changed : verdicts.same;
    const closing = [...advice, isFailed ? 'Some steps failed. See the messages above.' : verdict];
    return [...told.flatMap(describeStep), ...diffs, ...(told.length ? [''] : []), ...closing.map(spellHints)];
  });
  if (isFailed) process.exitCode = 1;
}
