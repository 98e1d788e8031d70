import { type Command, InvalidArgumentError } from 'commander';
import { followLog, type LogEntry, readLog } from '../channels/log.ts';
import {
  asciiJson,
  colour,
  complain,
  describeOutcome,
  describeTime,
  JSON_FLAG,
  type JsonFlag,
  print,
  printResult,
} from './output.ts';

interface Flags extends JsonFlag {
  readonly last: number;
  readonly follow?: boolean;
}

export const logCommand = (program: Command): Command =>
  program
    .command('log')
    .description('show recent events, and whether each one was shown, held back or failed')
    .option('-n, --last <count>', 'how many events to show', parseCount, 50)
    .option('-f, --follow', 'keep printing new events until you press Ctrl+C; with --json, print one object per line')
    .option(...JSON_FLAG)
    .action(async (flags: Flags) => {
      if (flags.follow) follow(flags);
      else printResult(readLog().slice(-flags.last), flags, describeLog);
      (await import('../config/problems.ts')).configWarnings().forEach(complain);
    });

const describeLog = (log: LogEntry[]): string[] => (log.length ? log.flatMap(describe) : ['No events yet.']);

function follow({ last, json }: Flags): void {
  process.once('SIGINT', () => process.exit()).stdout.on('error', () => process.exit());
  let isFirst = true;
  followLog((entries) => {
    const shown = isFirst ? entries.slice(-last) : entries;
    if (json) print(shown.map((entry) => asciiJson(entry, 0)));
    else print(isFirst ? describeLog(shown) : shown.flatMap(describe));
    isFirst = false;
  });
}

function parseCount(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError('It takes a whole number above 0.');
  return Number(typed);
}

function describe({ time, event, agent, project, note, isTest, outcomes = [] }: LogEntry): string[] {
  const subject = [isTest && 'Test', project, agent, event].filter(Boolean).join(' · ');
  return [
    `${colour.dim(describeTime(time))}  ${subject}${note ? `: ${note}` : ''}`,
    ...outcomes.map((outcome) => `    ${describeOutcome(outcome)}`),
  ];
}
