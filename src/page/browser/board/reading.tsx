// A request in full. Nothing in it scrolls or folds, so whoever reaches the buttons has passed all of it.
import type { VNode } from 'preact';
import type { Part } from '../../../agents/answer.ts';
import { useBoardTexts } from './texts.ts';

const MARKS: Readonly<Record<string, string>> = { '+': 'added', '-': 'removed', '@': 'place' };

export function Parts({ parts }: { parts: readonly Part[] }): VNode | null {
  const texts = useBoardTexts();
  return parts.length === 0 ? null : (
    <dl>
      {parts.map(({ kind, text }) => (
        <>
          <dt>{texts.parts[kind]}</dt>
          <dd class={kind}>{kind === 'diff' ? diffLines(text) : text}</dd>
        </>
      ))}
    </dl>
  );
}

const diffLines = (diff: string): VNode[] =>
  diff.split(/(?<=\n)/).map((line) => <span class={MARKS[line.charAt(0)]}>{line}</span>);
