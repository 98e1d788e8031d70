import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { duration, taskBeside } from '../../../message/wording.ts';
import type { PressOutcome } from '../../../transport/protocol.ts';
import type { Board } from '../../board.ts';
import { ask, query } from '../connection.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { SteadyButton } from '../steady.tsx';
import { Notes, useTask } from '../task.tsx';
import { Request } from './request.tsx';
import { useBoardTexts } from './texts.ts';

const NOTICE_MS = 15_000;

/** What came of a press. */
interface Notice {
  readonly text: string;
  /** The system's own words, in English. */
  readonly detail?: string;
  /** It holds only while the session stays in the state that began then. */
  readonly since?: string;
}

export function Session({ row, now }: { row: Board['sessions'][number]; now: number }): VNode {
  const { id, project, agent, folder, state, since, request, requests } = row;
  const { texts, withDetails } = usePage();
  const words = useBoardTexts();
  const task = useTask();
  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  const card = useRef<HTMLElement>(null);
  const isWanted = id.startsWith(query.get('session') || ' ');
  useEffect(() => {
    if (!isWanted) return;
    query.delete('session');
    card.current!.focus({ preventScroll: true });
    card.current!.scrollIntoView();
  }, [isWanted]);

  async function go(): Promise<void> {
    setNotice(undefined);
    const { status, detail } = (await ask('focus', id)).outcome;
    if (status !== 'reached') setNotice({ text: words.notReached[status], detail, since });
  }
  const onOutcome = (outcome: PressOutcome): void =>
    setNotice(outcome === 'sent' ? undefined : { text: words.outcomes[outcome] });
  const isTerminalOnly = state === 'waiting' && requests.every(({ buttons, isSent }) => !buttons.length && !isSent);
  const facts = [
    duration(now - Date.parse(since), texts.phrases),
    folder,
    row.isMuted && words.muted,
    row.isOutOfReach && words.outOfReach,
  ];

  return (
    <article class="card session" ref={card} tabIndex={-1} aria-labelledby={`${id}-title`} data-busy={task.isBusy}>
      <Icon name={state === 'done' ? 'ok' : state === 'failed' ? 'fault' : state} />
      <div class="words">
        <div id={`${id}-title`}>
          <b>{project}</b> · {agent}
          {taskBeside(row) && <span class="task"> · {row.task}</span>}
        </div>
        <div class="help">{facts.filter(Boolean).join(' · ')}</div>
      </div>
      <div class="controls">
        <SteadyButton task={task} work={go} class={isTerminalOnly ? 'accent' : ''} aria-describedby={`${id}-title`}>
          {texts.goThere}
        </SteadyButton>
      </div>
      <div class="below">
        {requests.length === 0 && request && <div class="request">{request}</div>}
        {requests.map((one) => (
          <Request key={`${one.id} ${withDetails}`} request={one} task={task} onOutcome={onOutcome} />
        ))}
        <div role="status">
          {notice && (notice.since ?? since) === since && (
            <p class="remark">
              <Icon name="warning" />
              <span>
                {notice.text}{' '}
                <span class="help" lang="en">
                  {notice.detail}
                </span>
              </span>
            </p>
          )}
        </div>
        <Notes notes={task.notes} />
      </div>
    </article>
  );
}
