import type { Command } from 'commander';
import type { DoctorReport } from '../setup/doctor/doctor.ts';
import { spellHints } from './hints.ts';
import { colour, JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';

const MARKS = { ok: mark.good, fault: mark.bad, warning: mark.warn, unknown: colour.dim('?') };

export const doctorCommand = (program: Command): Command =>
  program
    .command('doctor')
    .description('find out why nothing rings; exits with 1 on a fault')
    .option('--fix', 'mend what is broken')
    .option('--quick', 'leave out the checks that start a shell or show a notification')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { fix?: boolean; quick?: boolean }) => {
      const report = await (await import('../setup/doctor/doctor.ts')).runDoctor(flags);
      printResult(report, flags, describe);
      if (report.checks.some(({ status }) => status === 'fault')) process.exitCode = 1;
    });

function describe({ repaired, checks }: DoctorReport): string[] {
  const faults = checks.filter(({ status }) => status === 'fault').length;
  return [
    ...repaired.map((message) => `${mark.good} Mended: ${message}`),
    ...checks.flatMap(({ status, message, fix }) => [
      `${MARKS[status]} ${message}`,
      ...(fix ? [`    ${spellHints(fix)}`] : []),
    ]),
    '',
    faults ? `${faults} ${faults === 1 ? 'fault' : 'faults'} found.` : 'No fault found.',
  ];
}
