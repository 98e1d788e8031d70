import type { VNode } from 'preact';
import { duration } from '../../../message/wording.ts';
import { ask } from '../connection.ts';
import { usePage } from '../context.ts';
import { Icon } from '../icon.tsx';
import { Card } from '../parts.tsx';
import { Section } from '../sections.tsx';
import { SteadyButton } from '../steady.tsx';
import { useTask } from '../task.tsx';

const SNOOZE_MINUTES = [30, 60, 240];

export const Quiet = (): VNode => (
  <>
    <QuietHours />
    <Snooze />
    <Section name="rules" />
    <Section name="reminders" />
  </>
);

function QuietHours(): VNode {
  const { quietHoursNow, texts } = usePage();
  return (
    <div role="status">
      {quietHoursNow && (
        <Card icon={<Icon name="waiting" />} title={texts.quietNow} help={texts.quietNowHelp(quietHoursNow)} />
      )}
    </div>
  );
}

export function Snooze(): VNode {
  const { snoozedUntil, language, texts } = usePage();
  const task = useTask();
  const until = new Date(snoozedUntil).toLocaleString(language, {
    weekday: 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
  const help = <span role="status">{snoozedUntil ? texts.snoozedUntil(until) : texts.snoozeHelp}</span>;
  const snooze = (typed: string) => async (): Promise<void> => void (await ask('snooze', typed));
  return (
    <Card id="snooze" icon={<Icon name="quiet" />} title={texts.snooze} help={help} task={task}>
      {SNOOZE_MINUTES.map((minutes) => (
        <SteadyButton task={task} work={snooze(`${minutes}m`)} aria-describedby="snooze-title">
          {duration(minutes * 60_000, texts.phrases)}
        </SteadyButton>
      ))}
      {snoozedUntil > 0 && (
        <SteadyButton task={task} work={snooze('off')} class="accent">
          {texts.resume}
        </SteadyButton>
      )}
    </Card>
  );
}
