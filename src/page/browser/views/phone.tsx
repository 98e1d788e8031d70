import type { VNode } from 'preact';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { Button, Card, Expander } from '../parts.tsx';
import { Section, sectionOf } from '../sections.tsx';
import { Setting } from '../setting.tsx';
import { noteOfOutcome, useTask } from '../task.tsx';
import { PUSH_SERVICES } from '../../../config/push-services.ts';

export function Phone(): VNode {
  const { fields, canPush, texts } = usePage();
  const task = useTask();
  const destinations = Map.groupBy(
    fields.filter(({ key }) => sectionOf(key) === 'destinations'),
    ({ key }) => key.split('.')[1] as keyof typeof PUSH_SERVICES,
  );
  return (
    <>
      <Card
        icon={<Icon name="phone" />}
        title={texts.push}
        help={canPush ? texts.pushHelp : texts.noPushHelp}
        task={task}
      >
        <Button
          task={task}
          work={async () => (await ask('testPush', null)).map(noteOfOutcome)}
          class="accent"
          disabled={!canPush}
        >
          {texts.sendTest}
        </Button>
      </Card>
      <h2>{texts.sections.destinations}</h2>
      {[...destinations].map(([name, own]) => (
        <Expander
          key={name}
          title={texts.destinations[name] ?? PUSH_SERVICES[name]?.name ?? name}
          status={own[0]!.value ? texts.on : texts.off}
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
