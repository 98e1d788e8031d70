import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { duration } from '../../../message/wording.ts';
import type { BoardRow } from '../../../transport/protocol.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { Button, Card } from '../parts.tsx';
import { type Note, useTask } from '../task.tsx';
import { Snooze } from './quiet.tsx';

export function Sessions(): VNode {
  const { sessions, agents, snoozedUntil, texts } = usePage();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const clock = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(clock);
  }, []);
  const isConnected = agents.some(({ isOn }) => isOn);
  return (
    <>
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

function Session({
  row: { id, project, agent, folder, state, since, request },
  now,
}: {
  row: BoardRow;
  now: number;
}): VNode {
  const { texts } = usePage();
  const task = useTask();
  async function go(): Promise<Note[]> {
    const { status, detail } = (await ask('focus', id)).outcome;
    return status === 'reached' ? [] : [{ status: status === 'partly' ? 'warning' : 'fault', text: detail }];
  }
  const title = (
    <>
      <b>{project}</b> · {agent}
    </>
  );
  const help = (
    <>
      {request && <div class="request">{request}</div>}
      {duration(now - Date.parse(since), texts.phrases)} · {folder}
    </>
  );
  return (
    <Card
      id={id}
      icon={<Icon name={state === 'done' ? 'ok' : state === 'failed' ? 'fault' : state} />}
      title={title}
      help={help}
      task={task}
    >
      <Button task={task} work={go} class={state === 'waiting' ? 'accent' : ''} aria-describedby={`${id}-title`}>
        {texts.goThere}
      </Button>
    </Card>
  );
}
