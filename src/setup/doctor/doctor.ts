// Answers "why is it silent?".
import { fixOf, messageOf } from '../../system/errors.ts';
import type { Check, Finding } from '../../agents/finding.ts';
import { withSetupLock } from '../lock.ts';
import { listChecks } from './checks.ts';
import { hookChecks } from './hook-run.ts';

export interface DoctorOptions {
  /** Mend everything that can be mended, or only the findings with this id. */
  readonly fix?: boolean | string | undefined;
  /** Leave out the checks that start a shell or show a notification. */
  readonly quick?: boolean | undefined;
}

export interface Diagnosis extends Omit<Finding, 'repair'> {
  readonly repairable: boolean;
}

export interface DoctorReport {
  /** What was wrong, and has been mended. */
  readonly repaired: readonly string[];
  readonly checks: readonly Diagnosis[];
}

/** A repair can uncover the next fault, as when it makes a settings file readable. */
const MOST_ROUNDS = 3;

export async function runDoctor({ fix, quick = false }: DoctorOptions): Promise<DoctorReport> {
  const repaired: string[] = [];
  const failures: Finding[] = [];
  let findings = await examine(listChecks({ quick }));
  for (let round = 0; fix && round < MOST_ROUNDS && failures.length === 0; round++) {
    const wanted = findings.filter(({ id, repair }) => repair && (fix === true || fix === id));
    if (wanted.length === 0) break;
    for (const { id, message, repair } of wanted) {
      try {
        await withSetupLock(repair!);
        repaired.push(message);
      } catch (error) {
        failures.push(faultFrom(id, error));
      }
    }
    findings = await examine(listChecks({ quick }));
  }
  const all = [...findings, ...failures, ...(quick ? [] : await examine(hookChecks()))];
  const isMended = (message: string): boolean => !all.some((finding) => finding.message === message);
  return {
    repaired: [...new Set(repaired)].filter(isMended),
    checks: all.map(({ repair, ...finding }) => ({ ...finding, repairable: repair !== undefined })),
  };
}

async function examine(checks: readonly Check[]): Promise<Finding[]> {
  const run = async (check: Check): Promise<Finding[]> => check();
  const findings = await Promise.all(
    checks.map((check) => run(check).catch((error) => faultFrom('unreadable', error))),
  );
  // Several checks may stumble over one broken file.
  return [...new Map(findings.flat().map((finding) => [finding.message, finding])).values()];
}

const faultFrom = (id: string, error: unknown): Finding => ({
  id,
  status: 'fault',
  message: messageOf(error),
  fix: fixOf(error),
});
