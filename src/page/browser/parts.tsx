import type { ButtonHTMLAttributes, ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { usePage } from './context.ts';
import { Icon } from './icon.tsx';
import { Notes, type Task } from './task.tsx';

interface CardProps {
  /** Its parts are `ID-title`, `ID-help` and `ID-notes`, for a control to point at. */
  readonly id?: string;
  readonly icon?: VNode;
  readonly title: ComponentChildren;
  readonly help?: ComponentChildren;
  readonly task?: Pick<Task, 'isBusy' | 'notes'>;
  readonly children?: ComponentChildren;
}

export function Card({ id, icon, title, help, task, children }: CardProps): VNode {
  const ownId = useId();
  id ??= ownId;
  return (
    <div class="card" data-busy={task?.isBusy}>
      {icon}
      <div class="words">
        <div id={`${id}-title`}>{title}</div>
        <div id={`${id}-help`} class="help">
          {help}
        </div>
      </div>
      {children && <div class="controls">{children}</div>}
      {task && <Notes id={`${id}-notes`} notes={task.notes} />}
    </div>
  );
}

/** What ties a control to the words of its card. */
export const labelledBy = (id: string): { 'aria-labelledby': string; 'aria-describedby': string } => ({
  'aria-labelledby': `${id}-title`,
  'aria-describedby': `${id}-help ${id}-notes`,
});

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  readonly task: Task;
  readonly work: Parameters<Task['run']>[0];
}

/** While busy it is not `disabled`, which would drop the keyboard's focus. */
export const Button = ({ task, work, ...attributes }: ButtonProps): VNode => (
  <button type="button" aria-disabled={task.isBusy} onClick={() => task.isBusy || task.run(work)} {...attributes} />
);

export function Switch({ id, isOn, onChange }: { id: string; isOn: boolean; onChange(isOn: boolean): void }): VNode {
  const { texts } = usePage();
  return (
    <button class="switch" role="switch" aria-checked={isOn} onClick={() => onChange(!isOn)} {...labelledBy(id)}>
      <span aria-hidden="true">{isOn ? texts.on : texts.off}</span>
    </button>
  );
}

interface ExpanderProps {
  readonly title: string;
  readonly status?: string;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

export function Expander(props: ExpanderProps): VNode {
  const [startsOpen] = useState(props.startsOpen);
  return (
    <details open={startsOpen}>
      <summary class="card">
        <span class="words">{props.title}</span>
        <span class="help">{props.status}</span>
        <Icon name="chevron" />
      </summary>
      {props.children}
    </details>
  );
}
