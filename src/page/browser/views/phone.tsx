import type { VNode } from 'preact';
import type { Field } from '../../fields.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { useEdits } from '../drafts.ts';
import { Icon } from '../icon.tsx';
import { Button, Card, Expander } from '../parts.tsx';
import { Section, sectionOf } from '../sections.tsx';
import { Setting } from '../setting.tsx';
import { noteOfOutcome, useTask } from '../task.tsx';
import { PUSH_SERVICES } from '../../../config/push-services.ts';

export function Phone(): VNode {
  const { fields, canPush, pushStamp, lacksTelegramChat, texts } = usePage();
  const { drafts } = useEdits();
  const hasDraft = (some: readonly Field[]): boolean => some.some(({ key }) => drafts.has(key));
  // A test goes by the saved settings, so it waits until those are what is shown.
  const isEdited = hasDraft(fields.filter(({ key }) => key.startsWith('push.')));
  const task = useTask(isEdited || pushStamp);
  function statusOf(name: string, own: readonly Field[]): string {
    if (hasDraft(own)) return texts.unsaved;
    if (name === 'telegram' && lacksTelegramChat) return texts.needsChat;
    return own[0]!.value ? texts.on : texts.off;
  }
  const destinations = Map.groupBy(
    fields.filter(({ key }) => sectionOf(key) === 'destinations'),
    ({ key }) => key.split('.')[1] as keyof typeof PUSH_SERVICES,
  );
  return (
    <>
      <Card
        icon={<Icon name="phone" />}
        title={texts.push}
        help={isEdited ? texts.saveBeforeTest : canPush ? texts.pushHelp : texts.noPushHelp}
        task={task}
      >
        <Button
          task={task}
          work={async () => (await ask('testPush', null)).map(noteOfOutcome)}
          class="accent"
          disabled={!canPush || isEdited}
        >
          {texts.sendTest}
        </Button>
      </Card>
      <h2>{texts.sections.destinations}</h2>
      {[...destinations].map(([name, own]) => (
        <Expander
          key={name}
          title={texts.destinations[name] ?? PUSH_SERVICES[name]?.name ?? name}
          status={statusOf(name, own)}
          startsOpen={hasDraft(own)}
        >
          {own.map((field) => (
            <Setting key={field.key} field={field} />
          ))}
        </Expander>
      ))}
      <Section name="delivery" />
    </>
  );
}
