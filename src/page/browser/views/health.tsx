import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Diagnosis } from '../../../setup/doctor/doctor.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { Button, Card } from '../parts.tsx';
import { SteadyButton } from '../steady.tsx';
import { type Note, useTask } from '../task.tsx';

export function Health(): VNode {
  const { texts } = usePage();
  const task = useTask();
  const [{ checks, quick }, setReport] = useState({ checks: [] as readonly Diagnosis[], quick: true });
  async function examine(options: { quick: boolean; fix?: string }): Promise<Note[]> {
    const report = await ask('doctor', options);
    setReport({ checks: report.checks, quick: options.quick });
    // The Fix button is about to go, and the result shows beside this one.
    if (options.fix) document.getElementById('check-all')?.focus();
    return report.repaired.map((message) => ({ status: 'ok', text: `Fixed: ${message}` }));
  }
  useEffect(() => void task.run(() => examine({ quick })), []);

  const having = (...statuses: Diagnosis['status'][]): Diagnosis[] =>
    statuses.flatMap((wanted) => checks.filter(({ status }) => status === wanted));
  const problems = having('fault', 'warning');
  const isKnown = checks.length > 0 && !task.isBusy;
  const verdict = <b role="status">{isKnown ? texts.problemCount(problems.length) : texts.checking}</b>;
  const list = (heading: string, listed: Diagnosis[]): VNode[] =>
    listed.length === 0 ? [] : [<h2>{heading}</h2>, ...listed.map(card)];
  const card = (check: Diagnosis): VNode => (
    <Card
      key={check.message}
      id={`check-${checks.indexOf(check)}`}
      icon={<Icon name={check.status} label={texts.statuses[check.status]} />}
      title={<span lang="en">{check.message}</span>}
      help={!check.repairable && <span lang="en">{check.fix}</span>}
    >
      {check.repairable && (
        <SteadyButton
          task={task}
          work={() => examine({ quick, fix: check.id })}
          class="accent"
          aria-describedby={`check-${checks.indexOf(check)}-title`}
        >
          {texts.fix}
        </SteadyButton>
      )}
    </Card>
  );
  return (
    <>
      <Card
        icon={<Icon name={isKnown ? (problems[0]?.status ?? 'ok') : 'working'} />}
        title={verdict}
        help={texts.checkAllHelp}
        task={task}
      >
        <Button id="check-all" task={task} work={() => examine({ quick: false })}>
          {texts.checkAll}
        </Button>
      </Card>
      {list(texts.problems, problems)}
      {list(texts.otherChecks, having('unknown', 'ok'))}
    </>
  );
}
