// Where each setting goes. One that fits nowhere shows under "More".
import type { VNode } from 'preact';
import { usePage } from './context.ts';
import { Setting } from './setting.tsx';

/** The first that matches takes it. */
const SECTIONS = {
  events: /^events\./,
  sounds: /^sound\.|^install\.bell/,
  wording: /^language$|^privacy\./,
  island: /^island\./,
  rules: /^quiet\./,
  reminders: /^remind\./,
  destinations: /^push\.\w+\./,
  delivery: /^push\./,
  advanced: /^install\./,
  more: /^/,
};

export type SectionName = keyof typeof SECTIONS;

export const sectionOf = (key: string): SectionName =>
  (Object.keys(SECTIONS) as SectionName[]).find((name) => SECTIONS[name].test(key))!;

export function Section({ name }: { name: SectionName }): VNode | null {
  const { fields, texts } = usePage();
  const own = fields.filter(({ key }) => sectionOf(key) === name);
  return own.length === 0 ? null : (
    <>
      <h2>{texts.sections[name]}</h2>
      {own.map((field) => (
        <Setting key={field.key} field={field} />
      ))}
    </>
  );
}
