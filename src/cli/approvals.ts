import { Argument, type Command } from 'commander';
import type { ApprovalList, Approvals, Change } from '../agents/approvals.ts';
import { spellHints } from './hints.ts';
import { JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';
import { printSetup } from './steps-output.ts';

async function load(): Promise<Approvals> {
  const { agents } = await import('../agents/list.ts');
  return agents.find((agent) => agent.approvals)!.approvals!();
}

export function approvalsCommand(program: Command): void {
  const approvals = program.command('approvals').description('choose what Gemini CLI may do without asking');
  const subcommand = (usage: string, description: string): Command =>
    approvals
      .command(usage)
      .description(description)
      .option(...JSON_FLAG);

  subcommand('list', 'show the approval mode and the rules').action(async (flags: JsonFlag) =>
    printResult((await load()).list(), flags, describeList),
  );
  subcommand('allow <command>', 'allow a tool, or every command that starts with these words, without asking')
    .option('--force', 'accept a rule that would allow almost anything')
    .action((typed: string, flags: JsonFlag & { force?: boolean }) =>
      change(({ allow }) => allow(typed, flags), flags),
    );
  subcommand('ask <tool-or-command>', 'always ask first, even if another rule would allow it').action(
    (typed: string, flags: JsonFlag) => change(({ ask }) => ask(typed), flags),
  );
  subcommand('remove <tool-or-command>', 'remove a rule').action((typed: string, flags: JsonFlag) =>
    change(({ remove }) => remove(typed), flags),
  );
  subcommand('mode', 'choose the approval mode that Gemini CLI starts in')
    .addArgument(
      new Argument('<mode>', 'default asks first, auto_edit edits files without asking, and plan only reads').choices([
        'default',
        'auto_edit',
        'plan',
      ]),
    )
    .action((mode: string, flags: JsonFlag) => change(({ setMode }) => setMode(mode), flags));
  subcommand('yolo', "forbid or permit Gemini CLI's --yolo flag, which approves everything")
    .addArgument(new Argument('<state>').choices(['off', 'on']))
    .action((state: string, flags: JsonFlag) => change(({ setYolo }) => setYolo(state === 'on'), flags));
}

function describeList({ mode, yolo, rules, otherRules, warnings }: ApprovalList): string[] {
  return [
    `mode   ${mode}`,
    `yolo   ${yolo ? 'on (--yolo is accepted)' : 'off (--yolo is refused)'}`,
    ...rules.map(({ decision, kind, name }) => `${decision.padEnd(6)} ${name}${kind === 'tool' ? ' (tool)' : ''}`),
    ...otherRules.map((rule) => `yours  ${JSON.stringify(rule)}`),
    ...(rules.length ? [] : [spellHints('No rules yet. Add one with: toastbell approvals allow "npm test"')]),
    ...warnings.map((warning) => `${mark.warn} ${warning}`),
  ];
}

async function change(choose: (approvals: Approvals) => Change, flags: JsonFlag): Promise<void> {
  const approvals = await load();
  const { runStep } = await import('../setup/run-step.ts');
  const { openJournal } = await import('../setup/engine/journal.ts');
  const { withSetupLock } = await import('../setup/lock.ts');
  // A wrong rule is refused before the lock makes toastbell's home.
  const { outcome } = choose(approvals);
  const report = await withSetupLock(() => runStep(choose(approvals).step, openJournal(), {}));
  const advice = report.status === 'failed' ? [] : [outcome, ...approvals.warnings()];
  const verdicts = { changed: 'Restart the agent if it is running.', same: 'Nothing changed.' };
  printSetup({ steps: [report], advice }, flags, verdicts);
}
