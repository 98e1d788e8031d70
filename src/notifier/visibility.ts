// What may be answered where. Allow is offered only where the whole request is visible.
import stringWidth from 'fast-string-width';
import type { Answer, Offer } from '../agents/answer.ts';
import { withEscapes } from '../message/clip.ts';
import type { Detail } from '../message/detail.ts';
import { maskSecrets } from '../message/secrets.ts';
import type { Reading, Surface } from '../transport/protocol.ts';

/** How many columns of a request each surface shows without being asked. A toast has four lines of about forty. */
const ROOM: Readonly<Record<Surface, number>> = {
  notification: 100,
  island: 100,
  watch: 600,
  page: 600,
  telegram: 600,
  link: 0,
};
const MOST_OPTIONS = 3;
const OPTION_WIDTH = 16;
/** Nobody reads more, so the terminal is the place for it. */
const LONGEST_REVIEW = 200_000;

export interface Choice {
  readonly answer: Answer;
  /** The option's own words, for a reply. */
  readonly label?: string;
}

const isShownAsIs = (text: string): boolean => withEscapes(maskSecrets(text)) === text;

/** A request's one line names the session's folder alone, so a command that runs in another is not wholly shown. */
const runsElsewhere = (parts: Offer['parts'], cwd: string): boolean =>
  parts.some(({ kind }) => kind === 'command') && !parts.some(({ kind, text }) => kind === 'folder' && text === cwd);

/** What a surface may offer beside the one line of a request from the session in `cwd`. */
export function choicesAtAGlance(offer: Offer, detail: Detail, cwd: string, surface: Surface): Choice[] {
  const { parts, questions } = offer;
  const wholeText = runsElsewhere(parts, cwd) ? undefined : offer.wholeText;
  const isWhole = (text: string | undefined): boolean => text === detail.text && stringWidth(text) <= ROOM[surface];
  if (!questions)
    return [...(isWhole(wholeText) ? [{ answer: { choice: 'allow' } } as const] : []), { answer: { choice: 'deny' } }];
  const [{ text, options = [], isMultiple, isSecret } = {}, ...others] = questions;
  const areShort = options.every(({ label }) => stringWidth(label) <= OPTION_WIDTH && isShownAsIs(label));
  if (others.length > 0 || isMultiple || isSecret || !isWhole(text) || options.length > MOST_OPTIONS || !areShort)
    return [];
  return options.map(({ label }) => ({ label, answer: { choice: 'reply', replies: [[label]] } }));
}

export function readingOf({ parts, questions = [], rule }: Offer, isRevealed: boolean): Reading {
  if (JSON.stringify([parts, questions]).length > LONGEST_REVIEW)
    return { parts: [], questions: [], rule: undefined, isMasked: false, isTooLong: true };
  let isMasked = false;
  const show = (text: string): string => {
    const visible = withEscapes(text);
    const masked = isRevealed ? visible : maskSecrets(visible);
    isMasked ||= masked !== visible;
    return masked;
  };
  return {
    parts: parts.map(({ kind, text }) => ({ kind, text: show(text) })),
    questions: questions.map((question) => ({
      ...question,
      text: show(question.text),
      options: question.options.map(({ label, description }) => ({
        label: show(label),
        description: show(description),
      })),
    })),
    rule: rule && show(rule),
    isTooLong: false,
    isMasked,
  };
}
