// One open request of a session, and the ways to answer it.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Button as Choice, PressOutcome, RequestRow, Review } from '../../../transport/protocol.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { SteadyButton } from '../steady.tsx';
import type { Task } from '../task.tsx';
import { LONGEST_TYPED, NO_REPLY, QuestionField, type Reply, wordsOf } from './question.tsx';
import { Parts } from './reading.tsx';
import { useBoardTexts } from './texts.ts';

interface Draft {
  readonly words: string;
  readonly replies: Readonly<Record<number, Reply>>;
}

/** By request. Kept here, so that it outlasts a visit to another view and a restart of the notifier. */
const drafts = new Map<string, Draft>();

interface Props {
  readonly request: RequestRow;
  readonly task: Task;
  onOutcome(outcome: PressOutcome): void;
}

export function Request({ request, task, onOutcome }: Props): VNode {
  const { withDetails } = usePage();
  const texts = useBoardTexts();
  const [isOpen, setOpen] = useState(withDetails);
  const [isRevealed, setRevealed] = useState(false);
  const token = request.buttons.find(({ choice }) => choice === 'review')?.token;
  const review = useReview(isOpen ? token : undefined, isRevealed);
  if (!review) {
    return (
      <div class="asked">
        {request.text && <div class="request">{request.text}</div>}
        {request.isSent && (
          <p class="remark" role="status">
            <Icon name="ok" />
            {texts.sent}
          </p>
        )}
        {token && !isOpen && (
          <div class="remark">
            <span>{texts.hidden}</span>
            <SteadyButton task={task} work={async () => setOpen(true)}>
              {texts.show}
            </SteadyButton>
          </div>
        )}
      </div>
    );
  }
  return (
    <div class="asked in-full">
      <Parts parts={review.parts} />
      {review.isTooLong && <p class="remark">{texts.tooLong}</p>}
      {review.isMasked && (
        <div class="remark">
          <Icon name="warning" />
          <span>{texts.masked}</span>
          <SteadyButton key="reveal" task={task} work={async () => setRevealed(true)}>
            {texts.reveal}
          </SteadyButton>
        </div>
      )}
      <AnswerForm id={request.id} review={review} task={task} onOutcome={onOutcome} />
    </div>
  );
}

/** Its buttons come with its text, so they can answer only what is shown. */
function useReview(token: string | undefined, isRevealed: boolean): Review | undefined {
  const [got, setGot] = useState<{ token: string; review: Review | null }>();
  useEffect(() => {
    let isWanted = true;
    if (token) {
      ask('review', { token, isRevealed }).then(
        (review) => isWanted && setGot({ token, review }),
        () => undefined,
      );
    }
    return () => void (isWanted = false);
  }, [token, isRevealed]);
  return (got?.token === token && got?.review) || undefined;
}

function AnswerForm({ id, review, task, onOutcome }: Omit<Props, 'request'> & { id: string; review: Review }): VNode {
  const texts = useBoardTexts();
  const [draft, setDraft] = useState<Draft>(drafts.get(id) ?? { words: '', replies: {} });
  function change(changes: Partial<Draft>): void {
    drafts.set(id, { ...draft, ...changes });
    setDraft(drafts.get(id)!);
  }
  async function press(token: string): Promise<void> {
    const replies = review.questions.map((question, index) => wordsOf(question, draft.replies[index]));
    const outcome = await ask('press', { token, words: draft.words, replies });
    if (outcome === 'sent') drafts.delete(id);
    onOutcome(outcome);
  }
  const tokenOf = (wanted: Choice['choice']): string | undefined =>
    review.buttons.find(({ choice }) => choice === wanted)?.token;
  /** Enter in a text field sends its words, and so never allows. One that ends a Korean syllable sends nothing. */
  function onKeyDown({ key, isComposing, target }: KeyboardEvent): void {
    const token = tokenOf('deny') ?? tokenOf('reply');
    const isTyped = target instanceof HTMLInputElement && target.matches('.typed') && target.value.trim();
    if (key === 'Enter' && !isComposing && isTyped && token && !task.isBusy) void task.run(() => press(token));
  }
  function button(wanted: Exclude<Choice['choice'], 'review'>, style = ''): VNode | undefined {
    const token = tokenOf(wanted);
    return token ? (
      <SteadyButton key={token} class={style} task={task} work={() => press(token)}>
        {texts[wanted]}
      </SteadyButton>
    ) : undefined;
  }
  const [deny, always] = [button('deny'), button('always')];
  return (
    <div onKeyDown={onKeyDown}>
      {review.questions.map((question, index) => (
        <QuestionField
          question={question}
          reply={draft.replies[index] ?? NO_REPLY}
          onChange={(reply) => change({ replies: { ...draft.replies, [index]: reply } })}
        />
      ))}
      <div class="answers">
        {button('allow', 'accent')}
        {button('reply', 'accent')}
        {deny}
        {deny && (
          <input
            class="typed"
            type="text"
            autocomplete="off"
            maxLength={LONGEST_TYPED}
            aria-label={texts.denyWords}
            placeholder={texts.denyWords}
            value={draft.words}
            onInput={({ currentTarget }) => change({ words: currentTarget.value })}
          />
        )}
      </div>
      {always && (
        <div class="answers">
          {always}
          <span class="help rule">
            {texts.savesRule} <code>{review.rule}</code>
          </span>
        </div>
      )}
    </div>
  );
}
