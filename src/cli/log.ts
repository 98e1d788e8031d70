import { type Command, InvalidArgumentError } from 'commander';
import { type LogEntry, readLog } from '../channels/log.ts';
import { colour, complain, describeOutcome, describeTime, JSON_FLAG, type JsonFlag, printResult } from './output.ts';

export const logCommand = (program: Command): Command =>
  program
    .command('log')
    .description('show what became of each event')
    .option('-n, --last <count>', 'how many events to show', parseCount, 50)
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { last: number }) => {
      printResult(readLog().slice(-flags.last), flags, (log) =>
        log.length ? log.flatMap(describe) : ['No events yet.'],
      );
      (await import('../config/problems.ts')).configWarnings().forEach(complain);
    });

function parseCount(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError('It takes a whole number above 0.');
  return Number(typed);
}

function describe({ time, event, agent, project, note, outcomes = [] }: LogEntry): string[] {
  const subject = [project, agent, event].filter(Boolean).join(' · ');
  return [
    `${colour.dim(describeTime(time))}  ${subject}${note ? `: ${note}` : ''}`,
    ...outcomes.map((outcome) => `    ${describeOutcome(outcome)}`),
  ];
}
