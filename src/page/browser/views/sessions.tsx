import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useAgentHealths } from '../agent-healths.ts';
import { Session } from '../board/session.tsx';
import { useBoardTexts } from '../board/texts.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { Card } from '../parts.tsx';
import { Snooze } from './quiet.tsx';

export function Sessions(): VNode {
  const { sessions, agents, snoozedUntil, isNotifierStopped, isAgentsPage, texts } = usePage();
  const words = useBoardTexts();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const clock = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(clock);
  }, []);
  const isConnected = agents.some(({ isOn }) => isOn);
  const [healths] = useAgentHealths();
  const unheard = agents.filter(({ id, isOn }) => isOn && healths[id]?.steps.length);
  return (
    <>
      {unheard.map(({ id, name }) => (
        <Warning key={id} title={words.unheard(name)} help={words.unheardHelp} />
      ))}
      {isNotifierStopped && <Warning title={words.stopped} help={words.stoppedHelp} />}
      {isAgentsPage && <Warning title={words.agentsPage} help={words.agentsPageHelp} />}
      {snoozedUntil > 0 && <Snooze />}
      {sessions.length === 0 && (
        <div class="empty">
          <Icon name="sessions" />
          <h2>{texts.noSessions}</h2>
          <p>{isConnected ? texts.noSessionsHelp : <a href="#agents">{texts.connectFirst}</a>}</p>
        </div>
      )}
      {(['waiting', 'failed', 'working', 'done'] as const).flatMap((state) => {
        const rows = sessions.filter((row) => row.state === state);
        const cards = rows.map((row) => <Session key={row.id} row={row} now={now} />);
        return rows.length ? [<h2 key={state}>{texts.states[state]}</h2>, ...cards] : [];
      })}
    </>
  );
}

const Warning = (props: { title: string; help: string }): VNode => (
  <div role="alert">
    <Card icon={<Icon name="warning" />} {...props} />
  </div>
);
