// A setting's card. It saves at once, and keeps a refused value in its field.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Field } from '../fields.ts';
import { ask } from './connection.ts';
import { usePage } from './context.ts';
import { Icon } from './icon.tsx';
import { Button, Card, labelledBy, Switch } from './parts.tsx';
import { type Note, noteOfOutcome, setupFailures, type Task, useTask } from './task.tsx';

interface ControlProps {
  readonly field: Field;
  readonly task: Task;
  /** `onSaved` does not run for a refused value. */
  save(typed: string, onSaved?: () => void): void;
}

export function Setting({ field }: { field: Field }): VNode {
  const { texts } = usePage();
  const task = useTask();
  const [label] = texts.settings[field.key] ?? [field.key];
  const help = texts.help?.[field.key] ?? <span lang="en">{field.help}</span>;
  const save: ControlProps['save'] = (typed, onSaved) =>
    task.run(async () => {
      const report = await ask('set', { key: field.key, typed: typed.trim() });
      onSaved?.();
      return setupFailures(report);
    });
  const hear = async (): Promise<Note[]> => [noteOfOutcome(await ask('hear', field.key))];
  const Control = { switch: Toggle, choice: Choice, text: Entry, secret: Secret }[field.control];
  return (
    <Card id={field.key} title={label} help={help} task={task}>
      <Control field={field} task={task} save={save} />
      {field.isSound && (
        <Button
          task={task}
          work={hear}
          class="square"
          aria-label={`${texts.play}: ${label}`}
          title={texts.play}
          disabled={field.value === 'none'}
        >
          <Icon name="play" />
        </Button>
      )}
    </Card>
  );
}

const Toggle = ({ field, save }: ControlProps): VNode => (
  <Switch id={field.key} isOn={field.value === 'true'} onChange={(isOn) => save(String(isOn))} />
);

function Choice(props: ControlProps): VNode {
  const { key, value, choices, takesOthers } = props.field;
  const { texts } = usePage();
  const [picked, setPicked] = useState<string>();
  const shown = picked ?? (choices.includes(value) ? value : '');
  function pick(choice: string): void {
    setPicked(choice);
    if (choice) props.save(choice, () => setPicked((latest) => (latest === choice ? undefined : latest)));
  }
  return (
    <>
      <select value={shown} onChange={(event) => pick(event.currentTarget.value)} {...labelledBy(key)}>
        {choices.map((choice) => (
          <option value={choice}>{texts.choices[choice] ?? choice}</option>
        ))}
        {takesOthers && <option value="">{texts.other}</option>}
      </select>
      <Icon name="chevron" />
      {shown === '' && <Entry {...props} field={{ ...props.field, value: choices.includes(value) ? '' : value }} />}
    </>
  );
}

function Entry({ field, task, save }: ControlProps): VNode {
  const { texts } = usePage();
  const [draft, setDraft] = useState<string>();
  return (
    <>
      <input
        type="text"
        value={draft ?? field.value}
        placeholder={texts.settings[field.key]?.[1] ?? field.fallback}
        spellcheck={false}
        aria-invalid={task.hasFailed}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: { value } }) =>
          save(value, () => setDraft((now) => (now === value ? undefined : now)))
        }
        {...labelledBy(field.key)}
      />
      {field.key.endsWith('Seconds') && <span class="help">{texts.seconds}</span>}
    </>
  );
}

function Secret({ field: { key, value }, task, save }: ControlProps): VNode {
  const { texts } = usePage();
  const [isReplacing, setReplacing] = useState(false);
  const [draft, setDraft] = useState('');
  const isEditing = isReplacing || !value;
  const form = useRef<HTMLFormElement>(null);
  const isTouched = useRef(false);
  // The control that had the focus has just gone.
  useLayoutEffect(() => {
    if (isTouched.current && document.activeElement === document.body)
      form.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [isEditing]);
  const close = (): void => (setReplacing(false), setDraft(''));
  function submit(event: Event): void {
    event.preventDefault();
    if (draft.trim()) save(draft, close);
  }
  const about = { type: 'button', 'aria-describedby': `${key}-title` } as const;
  return (
    <form ref={form} onSubmit={submit} onFocusIn={() => (isTouched.current = true)}>
      {isEditing ? (
        <div key="editing" class="controls">
          <input
            type="text"
            value={draft}
            autocomplete="off"
            spellcheck={false}
            placeholder={texts.settings[key]?.[1]}
            aria-invalid={task.hasFailed}
            onInput={(event) => setDraft(event.currentTarget.value)}
            {...labelledBy(key)}
          />
          <button {...about} type="submit">
            {texts.save}
          </button>
          {isReplacing && (
            <button {...about} onClick={() => task.run(async () => close())}>
              {texts.cancel}
            </button>
          )}
        </div>
      ) : (
        <div key="set" class="controls">
          <Icon name="ok" />
          <span>{texts.isSet}</span>
          <button {...about} onClick={() => setReplacing(true)}>
            {texts.replace}
          </button>
          <button {...about} onClick={() => save('')}>
            {texts.remove}
          </button>
        </div>
      )}
    </form>
  );
}
