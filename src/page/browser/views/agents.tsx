import type { VNode } from 'preact';
import type { AgentHealth } from '../../agent-health.ts';
import type { State } from '../../state.ts';
import { type Healths, useAgentHealths } from '../agent-healths.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Card, Switch } from '../parts.tsx';
import { Section } from '../sections.tsx';
import { SteadyButton } from '../steady.tsx';
import { type Note, setupFailures, useTask } from '../task.tsx';

export function Agents(): VNode {
  const { agents, texts } = usePage();
  const [healths, check] = useAgentHealths();
  return (
    <>
      <p class="lead">{texts.agentsHelp}</p>
      {agents.map((agent) => (
        <Agent key={agent.id} agent={agent} health={healths[agent.id]} check={check} />
      ))}
      <Section name="advanced" />
    </>
  );
}

interface AgentProps {
  readonly agent: State['agents'][number];
  readonly health: AgentHealth | undefined;
  check(): Promise<Healths>;
}

function Agent({ agent: { id, name, isOn }, health, check }: AgentProps): VNode {
  const { agents, texts } = usePage();
  const task = useTask(health?.isInstalled);
  async function connect(wanted: boolean): Promise<Note[]> {
    const report = await ask('connect', { id, isOn: wanted });
    // A failure that lasts is told by the checks, and so goes once it is mended.
    const lasting = (await check())[id]?.steps ?? [];
    const steps = report.steps.filter((step) => !lasting.some(({ error }) => error === step.error));
    const others = agents.filter((other) => other.id !== id);
    const advice = report.advice.filter((line) => !others.some((other) => line.includes(other.name)));
    return [...setupFailures(steps, others), ...advice.map((text): Note => ({ status: 'unknown', text }))];
  }
  const steps = isOn && !task.isBusy ? (health?.steps ?? []) : [];
  const needsRepair = steps.some(({ status }) => status === 'pending');
  const outdated: Note[] = needsRepair ? [{ status: 'warning', text: texts.hooksOutdated }] : [];
  const notes = [...setupFailures(steps), ...outdated, ...task.notes];
  const help = health ? (health.isInstalled ? texts.agentFound : texts.agentMissing) : texts.checking;
  return (
    <Card id={id} title={name} help={help} task={{ isBusy: task.isBusy, notes }}>
      {needsRepair && (
        <SteadyButton task={task} work={() => connect(true)} class="accent" aria-describedby={`${id}-title`}>
          {texts.fix}
        </SteadyButton>
      )}
      <Switch id={id} isOn={isOn} onChange={(wanted) => task.run(() => connect(wanted))} />
    </Card>
  );
}
