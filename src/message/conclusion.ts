// The end of an agent's answer, as plain text.
import { clip } from './clip.ts';
import { closingPassages, type Passage } from './markdown.ts';

const MAX_LENGTH = 200;
/** A line such as "Done." says little without the one before it. */
const TELLING_LENGTH = 25;
const SENTENCE_BREAK = /(?<=[.!?]["”’)]? )(?<!\b(?:e\.g|i\.e|vs)\. )(?![a-z])|(?<=[。！？])/;
const PLEASANTRY =
  /^(?:(?:please |just )?let me know (?:if|how|what else)|feel free to|(?:i )?hope (?:this|that) helps|happy (?:coding|to help)|(?:is there )?anything else|if you (?:have|need) (?:any|more|further)|(?:what|how) else can i|i(?: am|['’]m) ready for your next)|(?:있으|필요하)시?면 .{0,12}(?:말씀|알려|문의).{0,8}$/i;

/** At most 200 characters. Mask secrets first: a secret that is cut no longer looks like one. */
export function conclusion(markdown: string): string {
  const passages = closingPassages(markdown);
  const substance = withoutPleasantries(passages);
  return ending(substance.length > 0 ? substance : passages);
}

function withoutPleasantries(passages: Passage[]): Passage[] {
  return passages
    .map((passage) => {
      const sentences = sentencesOf(passage.text);
      const end = sentences.findLastIndex((sentence) => !PLEASANTRY.test(sentence.trim())) + 1;
      return { ...passage, text: sentences.slice(0, end).join('').trim() };
    })
    .filter(({ text }) => text);
}

function ending(passages: Passage[]): string {
  const last = passages.at(-1);
  if (!last) return '';
  if (!last.isProse) return fromItsTop(passages, MAX_LENGTH);
  if (last.text.length >= TELLING_LENGTH || passages.length === 1) return lastSentences(last.text, MAX_LENGTH);
  const room = MAX_LENGTH - last.text.length - 2;
  const previous = passages.at(-2);
  const context = previous?.isProse ? lastSentences(previous.text, room) : fromItsTop(passages.slice(0, -1), room);
  return `${context}${/[\p{L}\d]$/u.test(context) ? '.' : ''} ${last.text}`;
}

/** The closing list, table or code block, after the words that introduce it. */
function fromItsTop(passages: Passage[], length: number): string {
  const [block, previous] = passages.toReversed();
  const introduction = previous?.isProse ? lastSentences(previous.text, length - TELLING_LENGTH) : '';
  return shortened(`${introduction} ${block?.text}`.trim(), length);
}

function lastSentences(text: string, length: number): string {
  const sentences = sentencesOf(text);
  let kept = sentences.pop() ?? '';
  for (const sentence of sentences.toReversed()) {
    const room = length - kept.length;
    if (sentence.length > room) {
      return kept.length < TELLING_LENGTH ? `${shortened(sentence.trim(), room - 1)} ${kept}` : shortened(kept, length);
    }
    kept = sentence + kept;
  }
  return shortened(kept, length);
}

/** Each sentence keeps the space after it, if its script puts one there. */
const sentencesOf = (text: string): string[] => text.split(SENTENCE_BREAK);

const shortened = (text: string, length: number): string =>
  text.length <= length ? text : clip(text, Buffer.byteLength(`${text.slice(0, length - 1)}…`));
