import { findAgent } from '../agents/list.ts';
import { fixOf, messageOf } from '../system/errors.ts';
import type { Journal } from './engine/journal.ts';
import type { PlanOptions, Step } from './engine/step.ts';
import { stepLabel } from './step-label.ts';

export interface StepReport {
  /** "toastbell", "Windows Terminal" or an agent's name. */
  readonly name: string;
  /** The name or, for one of toastbell's own steps, what it is for. */
  readonly label: string;
  readonly target: string;
  /** `pending`: it would change, but this is a dry run. */
  readonly status: 'ok' | 'changed' | 'pending' | 'failed';
  readonly changes: readonly string[];
  readonly notes: readonly string[];
  readonly diff?: string;
  readonly error?: string;
  readonly fix?: string | undefined;
}

export interface RunOptions extends Partial<PlanOptions> {
  readonly dryRun?: boolean | undefined;
}

/** A step's failure is its own: it is reported, and the others still run. */
export function runStep(step: Step, journal: Journal, { dryRun, repair = false, atAGlance }: RunOptions): StepReport {
  const name = findAgent(step.owner)?.name ?? (step.owner === 'terminal' ? 'Windows Terminal' : step.owner);
  const about = { name, label: stepLabel(name, step.target), target: step.target };
  try {
    const plan = step.plan(journal, { repair, atAGlance });
    const { changes, notes } = plan;
    if (!dryRun) plan.apply();
    if (changes.length === 0) return { ...about, status: 'ok', changes, notes };
    return { ...about, changes, notes, ...(dryRun ? { status: 'pending', diff: plan.diff() } : { status: 'changed' }) };
  } catch (error) {
    return { ...about, status: 'failed', changes: [], notes: [], error: messageOf(error), fix: fixOf(error) };
  }
}

export const hasFailure = (steps: readonly StepReport[]): boolean => steps.some(({ status }) => status === 'failed');
