// What became of a change, told on whichever view is open by then.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SettingKey } from '../../config/schema.ts';
import type { Refusal } from '../refusal.ts';
import { usePage } from './context.ts';
import { discardDraft, useEdits } from './drafts.ts';
import type { Texts } from './english.ts';
import { Icon } from './icon.tsx';
import { Card } from './parts.tsx';
import { SteadyButton } from './steady.tsx';
import { useTask } from './task.tsx';

const SIGN_MS = 4000;

export const labelOf = (key: SettingKey, texts: Texts): string => texts.settings[key]?.[0] ?? key;

export function reasonOf(key: SettingKey, { kind, detail = '' }: Refusal, texts: Texts): string {
  if (kind === 'form') return texts.takes?.[key] ?? detail;
  return kind === 'other' ? texts.note(detail) : texts.refusals[kind];
}

/** A draft on the open view shows in its own field. */
export function UnsavedWarnings(): VNode {
  const { texts } = usePage();
  const task = useTask();
  const left = [...useEdits().drafts].filter(([, { view, isSaving }]) => view !== location.hash && !isSaving);
  return (
    <div class="unsaved" aria-live="assertive">
      {left.map(([key, { view, refusal }]) => (
        <Card
          key={key}
          id={`unsaved-${key}`}
          icon={<Icon name="warning" />}
          title={texts.notSaved(labelOf(key, texts))}
          help={refusal && reasonOf(key, refusal, texts)}
        >
          <a href={view} aria-describedby={`unsaved-${key}-title`}>
            {texts.backToIt}
          </a>
          <SteadyButton task={task} work={async () => discardDraft(key)} aria-describedby={`unsaved-${key}-title`}>
            {texts.discard}
          </SteadyButton>
        </Card>
      ))}
    </div>
  );
}

/** It floats, so that nothing moves under the pointer. */
export function SavedSign(): VNode {
  const { fields, texts } = usePage();
  const { lastSaved } = useEdits();
  const [expired, setExpired] = useState<typeof lastSaved>();
  useEffect(() => {
    const timer = setTimeout(() => setExpired(lastSaved), SIGN_MS);
    return () => clearTimeout(timer);
  }, [lastSaved]);
  const hasDefault = fields.some(({ key, fallback }) => key === lastSaved?.key && fallback);
  const emptied = hasDefault ? texts.backToDefault : texts.removed;
  return (
    <div class="saved" role="status">
      {lastSaved && lastSaved !== expired && (
        <p>
          <Icon name="ok" />
          {(lastSaved.isEmptied ? emptied : texts.saved)(labelOf(lastSaved.key, texts))}
        </p>
      )}
    </div>
  );
}
