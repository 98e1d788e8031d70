// A setting's card. It saves as its field is left, and keeps a refused value there.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Field } from '../fields.ts';
import { ask } from './connection.ts';
import { usePage } from './context.ts';
import { discardDraft, type Draft, keepDraft, saveDraft, useEdits } from './drafts.ts';
import { Icon } from './icon.tsx';
import { Card, labelledBy, Switch } from './parts.tsx';
import { labelOf, reasonOf } from './saving.tsx';
import { SteadyButton } from './steady.tsx';
import { fault, type Note, noteOfOutcome, setupFailures, useTask } from './task.tsx';

interface ControlProps {
  readonly field: Field;
  readonly draft: Draft | undefined;
  /** Saves this text, or else the draft. */
  save(typed?: string): void;
}

export function Setting({ field }: { field: Field }): VNode {
  const { agents, texts } = usePage();
  const { key } = field;
  const draft = useEdits().drafts.get(key);
  const task = useTask();
  const label = labelOf(key, texts);
  const help = texts.help?.[key] ?? <span lang="en">{field.help}</span>;
  function save(typed?: string): void {
    if (typed !== undefined) keepDraft(key, typed);
    void task.run(async () => setupFailures((await saveDraft(key))?.steps ?? [], agents));
  }
  /** A click on Play also leaves the field, so it must not be turned away while that saves. */
  async function hear(): Promise<Note[]> {
    if (draft && !(await saveDraft(key))) return [];
    const result = await ask('hear', key);
    return ['refusal' in result ? fault(reasonOf(key, result.refusal, texts)) : noteOfOutcome(result)];
  }
  const refused = draft?.refusal ? [fault(`${texts.notSaved(label)}. ${reasonOf(key, draft.refusal, texts)}`)] : [];
  const notes = draft ? refused : task.notes;
  const Control = { switch: Toggle, choice: Choice, text: Entry, secret: Secret }[field.control];
  return (
    <Card id={key} title={label} help={help} task={{ isBusy: task.isBusy, notes }}>
      <Control field={field} draft={draft} save={save} />
      {field.isSound && (
        <button
          type="button"
          onClick={() => task.run(hear)}
          class="square"
          aria-label={`${texts.play}: ${label}`}
          title={texts.play}
          disabled={(draft?.typed ?? field.value) === 'none'}
        >
          <Icon name="play" />
        </button>
      )}
    </Card>
  );
}

const Toggle = ({ field, save }: ControlProps): VNode => (
  <Switch id={field.key} isOn={field.value === 'true'} onChange={(isOn) => save(String(isOn))} />
);

/** Enter and leaving the field save its draft, and Escape drops it. */
const settling = ({ field, draft, save }: ControlProps): { onBlur(): void; onKeyDown(event: KeyboardEvent): void } => ({
  onBlur() {
    if (draft && !draft.isSaving && !draft.refusal) save();
  },
  onKeyDown({ key, isComposing }) {
    if (!draft || isComposing) return;
    if (key === 'Enter') save();
    if (key === 'Escape') discardDraft(field.key);
  },
});

function Choice(props: ControlProps): VNode {
  const { field, draft, save } = props;
  const { key, value, choices, takesOthers } = field;
  const { texts } = usePage();
  const [wantsOther, setWantsOther] = useState(false);
  useLayoutEffect(() => setWantsOther(false), [value]);
  // In a closed list each key picks a choice, though it may only be on the way to another.
  const isStepping = useRef(false);
  const current = draft?.typed ?? value;
  const isOther = wantsOther || !choices.includes(current);
  function pick(choice: string): void {
    setWantsOther(!choice);
    if (!choice) discardDraft(key);
    else if (isStepping.current) keepDraft(key, choice);
    else save(choice);
  }
  function typeOther(typed: string): void {
    setWantsOther(true);
    // An empty field here is no choice yet, and must not bring back the default.
    if (typed.trim() || !choices.includes(value)) keepDraft(key, typed);
    else discardDraft(key);
  }
  return (
    <>
      <select
        value={isOther ? '' : current}
        onKeyDownCapture={({ key: pressed, altKey }) =>
          (isStepping.current = !altKey && !/^(Enter| |F4)$/.test(pressed))
        }
        onPointerDown={() => (isStepping.current = false)}
        onChange={(event) => pick(event.currentTarget.value)}
        {...settling(props)}
        {...labelledBy(key)}
      >
        {choices.map((choice) => (
          <option value={choice}>{texts.choices[choice] ?? choice}</option>
        ))}
        {takesOthers && <option value="">{texts.other}</option>}
      </select>
      <Icon name="chevron" />
      {isOther && (
        <Entry {...props} field={{ ...field, value: choices.includes(value) ? '' : value }} onType={typeOther} />
      )}
    </>
  );
}

function Entry(props: ControlProps & { onType?(typed: string): void }): VNode {
  const { field, draft, onType = (typed) => keepDraft(field.key, typed) } = props;
  const { texts } = usePage();
  return (
    <>
      <input
        type="text"
        value={draft?.typed ?? field.value}
        placeholder={texts.settings[field.key]?.[1] ?? field.fallback}
        spellcheck={false}
        aria-invalid={Boolean(draft?.refusal)}
        onInput={(event) => onType(event.currentTarget.value)}
        {...settling(props)}
        {...labelledBy(field.key)}
      />
      {field.key.endsWith('Seconds') && <span class="help">{texts.seconds}</span>}
    </>
  );
}

/** What it replaces can never be seen again, so only Save or Enter saves it. */
function Secret({ field: { key, value }, draft, save }: ControlProps): VNode {
  const { texts } = usePage();
  const task = useTask();
  const [isReplacing, setReplacing] = useState(false);
  const isEditing = isReplacing || !value || Boolean(draft?.typed);
  const form = useRef<HTMLFormElement>(null);
  const isTouched = useRef(false);
  // The control that had the focus has just gone.
  useLayoutEffect(() => {
    if (isTouched.current && document.activeElement === document.body)
      form.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [isEditing]);
  function type(typed: string): void {
    setReplacing(Boolean(value));
    if (typed.trim()) keepDraft(key, typed);
    else discardDraft(key);
  }
  function submit(event: Event): void {
    event.preventDefault();
    if (!draft?.typed) return;
    // From here the draft alone keeps the field open.
    setReplacing(false);
    save();
  }
  const about = { 'aria-describedby': `${key}-title` };
  const button = (text: string, work: () => void): VNode => (
    <SteadyButton task={task} work={async () => work()} {...about}>
      {text}
    </SteadyButton>
  );
  return (
    <form ref={form} onSubmit={submit} onFocusIn={() => (isTouched.current = true)}>
      {isEditing ? (
        <div key="editing" class="controls">
          <input
            type="text"
            value={draft?.typed ?? ''}
            autocomplete="off"
            spellcheck={false}
            placeholder={texts.settings[key]?.[1]}
            aria-invalid={Boolean(draft?.refusal)}
            onInput={(event) => type(event.currentTarget.value)}
            {...labelledBy(key)}
          />
          <button type="submit" {...about}>
            {texts.save}
          </button>
          {value && button(texts.cancel, () => (setReplacing(false), discardDraft(key)))}
        </div>
      ) : (
        <div key="set" class="controls">
          <Icon name="ok" />
          <span>{texts.isSet}</span>
          {button(texts.replace, () => setReplacing(true))}
          {button(texts.remove, () => save(''))}
        </div>
      )}
    </form>
  );
}
