import type { Command } from 'commander';
import type { DoctorReport } from '../setup/doctor/doctor.ts';
import { spellHints } from './hints.ts';
import { colour, JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';

const MARKS = { ok: mark.good, fault: mark.bad, warning: mark.warn, unknown: colour.dim('?') };

export const doctorCommand = (program: Command): Command =>
  program
    .command('doctor')
    .description('check the set-up, and explain why alerts do not arrive; exits with 1 if it finds a fault')
    .option('--fix', 'fix the faults that can be fixed automatically')
    .option('--quick', 'skip the checks that start a shell or show a test notification')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { fix?: boolean; quick?: boolean }) => {
      const report = await (await import('../setup/doctor/doctor.ts')).runDoctor(flags);
      printResult(report, flags, describe);
      if (report.checks.some(({ status }) => status === 'fault')) process.exitCode = 1;
    });

function describe({ repaired, checks }: DoctorReport): string[] {
  const count = (wanted: 'fault' | 'warning'): string => {
    const { length } = checks.filter(({ status }) => status === wanted);
    return length ? `${length} ${wanted}${length > 1 ? 's' : ''}` : '';
  };
  const warnings = count('warning') && ` ${count('warning')} (marked "!") may need a look.`;
  return [
    ...repaired.map((message) => `${mark.good} Fixed: ${message}`),
    ...checks.flatMap(({ status, message, fix }) => [
      `${MARKS[status]} ${message}`,
      ...(fix ? [`    ${spellHints(fix)}`] : []),
    ]),
    '',
    `${count('fault') || 'No fault'} found.${warnings}`,
  ];
}
