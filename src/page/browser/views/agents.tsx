import type { VNode } from 'preact';
import type { State } from '../../state.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Card, Switch } from '../parts.tsx';
import { Section } from '../sections.tsx';
import { type Note, setupFailures, useTask } from '../task.tsx';

export function Agents(): VNode {
  const { agents, texts } = usePage();
  return (
    <>
      <p class="lead">{texts.agentsHelp}</p>
      {agents.map((agent) => (
        <Agent key={agent.id} {...agent} />
      ))}
      <Section name="advanced" />
    </>
  );
}

function Agent({ id, name, isInstalled, isOn }: State['agents'][number]): VNode {
  const { agents, texts } = usePage();
  const task = useTask();
  async function connect(wanted: boolean): Promise<Note[]> {
    const report = await ask('connect', { id, isOn: wanted });
    // The others have cards of their own.
    const advice = report.advice.filter(
      (line) => !agents.some((other) => other.id !== id && line.includes(other.name)),
    );
    return [...setupFailures(report), ...advice.map((text): Note => ({ status: 'unknown', text }))];
  }
  return (
    <Card id={id} title={name} help={isInstalled ? texts.agentFound : texts.agentMissing} task={task}>
      <Switch id={id} isOn={isOn} onChange={(wanted) => task.run(() => connect(wanted))} />
    </Card>
  );
}
