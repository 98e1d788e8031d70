import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Question } from '../../../agents/answer.ts';
import { useBoardTexts } from './texts.ts';

/** Short enough that a few of them fit in one request to the server. */
export const LONGEST_TYPED = 2000;

/** Options go by their place, as revealing a secret changes a label. */
export interface Reply {
  readonly chosen: readonly number[];
  readonly typed: string;
}

export const NO_REPLY: Reply = { chosen: [], typed: '' };

export const wordsOf = ({ options }: Question, { chosen, typed } = NO_REPLY): string[] => [
  ...options.filter((_, index) => chosen.includes(index)).map(({ label }) => label),
  ...(typed.trim() ? [typed] : []),
];

interface Props {
  readonly question: Question;
  readonly reply: Reply;
  onChange(reply: Reply): void;
}

/** Where only one answer is wanted, an option and typed words take each other's place. */
export function QuestionField({ question, reply, onChange }: Props): VNode {
  const { text, options, isMultiple, isSecret } = question;
  const { chosen, typed } = reply;
  const texts = useBoardTexts();
  const name = useId();
  function choose(index: number): void {
    const toggled = chosen.includes(index) ? chosen.filter((one) => one !== index) : [...chosen, index];
    onChange(isMultiple ? { chosen: toggled, typed } : { chosen: [index], typed: '' });
  }
  return (
    <fieldset>
      <legend>
        {text} {isMultiple && <span class="help">{texts.chooseAny}</span>}
      </legend>
      {options.map(({ label, description }, index) => (
        <label>
          <input
            type={isMultiple ? 'checkbox' : 'radio'}
            name={name}
            checked={chosen.includes(index)}
            onChange={() => choose(index)}
          />
          <span>
            {label} <span class="help">{description}</span>
          </span>
        </label>
      ))}
      <input
        class="typed"
        {...(isSecret ? { type: 'password' } : { type: 'text' })}
        autocomplete="off"
        maxLength={LONGEST_TYPED}
        aria-label={texts.ownAnswer}
        placeholder={texts.ownAnswer}
        value={typed}
        onInput={({ currentTarget }) => onChange({ chosen: isMultiple ? chosen : [], typed: currentTarget.value })}
      />
    </fieldset>
  );
}
