import type { Part, Question } from '../answer.ts';
import { fields, items, type Payload, text } from '../payload.ts';

export const partsOf = (texts: Partial<Record<Part['kind'], string>>): Part[] =>
  Object.entries(texts).flatMap(([kind, content]) => (content ? { kind: kind as Part['kind'], text: content } : []));

export const argumentsText = (input: Payload): string =>
  Object.keys(input).length ? JSON.stringify(input, null, 2) : '';

/** Every line of a text with a diff's mark before it. */
export const marked = (mark: '+' | '-' | ' ', content: string): string =>
  content && `${mark}${content.replace(/\n$/, '').replaceAll('\n', `\n${mark}`)}\n`;

export const questionsOf = (questions: unknown): Question[] =>
  items(questions)
    .map(fields)
    .map(({ question, options, multiSelect, isSecret }) => ({
      text: text(question),
      options: items(options)
        .map(fields)
        .map(({ label, description }) => ({ label: text(label), description: text(description) })),
      isMultiple: multiSelect === true,
      isSecret: isSecret === true,
    }));
