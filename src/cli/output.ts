import { escapeNonAscii } from '../system/ascii.ts';
import { isatty } from 'node:tty';
import { createColors } from 'picocolors';
import type { Outcome } from '../platform/platform.ts';
import type { Report } from '../transport/protocol.ts';
import { spellHints } from './hints.ts';

export const colour = createColors(isatty(1) && !process.env.NO_COLOR && process.env.TERM !== 'dumb');

// Only characters that the classic console's fonts have.
export const mark = { good: colour.green('√'), bad: colour.red('×'), warn: colour.yellow('!'), none: colour.dim('-') };

export interface JsonFlag {
  readonly json?: boolean;
}
export const JSON_FLAG = ['--json', 'print the result as JSON'] as const;

export function print(lines: readonly string[]): void {
  if (lines.length) process.stdout.write(`${lines.join('\n')}\n`);
}

/** Prints a result for a program or for a person. */
export function printResult<T>(result: T, { json }: JsonFlag, describe: (result: T) => string[]): void {
  print(json ? [asciiJson(result)] : describe(result));
}

/** ASCII, which survives whatever code page PowerShell reads it in. */
export const asciiJson = (value: unknown, indent = 2): string => escapeNonAscii(JSON.stringify(value, null, indent));

export function describeOutcome({ channel, status, detail }: Outcome): string {
  const told = status === 'failed' ? spellHints(detail) : detail;
  return `${{ ok: mark.good, skipped: mark.none, failed: mark.bad }[status]} ${channel}: ${told}`;
}

/** Prints a notification and what each channel did with it. A channel's failure is the command's. */
export function printReport(report: Report, flags: JsonFlag): void {
  printResult(report, flags, ({ words, outcomes }) => [
    `  ${colour.bold(words.title)}`,
    ...[...words.body.split('\n'), words.footer].filter(Boolean).map((line) => `  ${line}`),
    '',
    ...outcomes.map(describeOutcome),
  ]);
  if (report.outcomes.some(({ status }) => status === 'failed')) process.exitCode = 1;
}

/** Local time, such as "2027-01-02 15:04:05". */
export function describeTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19).replace('T', ' ');
}

export const complain = (message: string): void => void process.stderr.write(`toastbell: ${message}\n`);
