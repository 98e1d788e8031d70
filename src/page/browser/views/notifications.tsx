import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Button } from '../parts.tsx';
import { Section } from '../sections.tsx';
import { noteOfOutcome, Notes, useTask } from '../task.tsx';

export const Notifications = (): VNode => (
  <>
    <Preview />
    <Section name="wording" />
    <Section name="island" />
    <Section name="sounds" />
    <Section name="events" />
    <Section name="more" />
  </>
);

function Preview(): VNode {
  const { previews, fields, texts } = usePage();
  const [kind, setKind] = useState<keyof typeof previews>('approval');
  const task = useTask(JSON.stringify([kind, fields]));
  const { title, body, footer } = previews[kind];
  return (
    <div class="card preview" data-busy={task.isBusy}>
      <figure>
        <figcaption>{texts.preview}</figcaption>
        <div class="toast">
          <div class="sender">
            <img src="icon.png" alt="" /> Toastbell
          </div>
          <b>{title}</b>
          <div>{body}</div>
          <div class="help">{footer}</div>
        </div>
      </figure>
      <div class="words">
        <fieldset>
          <legend>{texts.sample}</legend>
          {(['approval', 'done'] as const).map((name) => (
            <label>
              <input type="radio" name="sample" checked={name === kind} onChange={() => setKind(name)} />
              {texts.samples[name]}
            </label>
          ))}
        </fieldset>
        <Button task={task} work={async () => (await ask('test', kind)).outcomes.map(noteOfOutcome)} class="accent">
          {texts.sendTest}
        </Button>
      </div>
      <Notes notes={task.notes} />
    </div>
  );
}
