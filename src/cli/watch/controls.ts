// What each key does. The keys that are listed and the keys that work come from the same list.
import stringWidth from 'fast-string-width';
import type { Action } from '../../sessions/event.ts';
import { type Button, type Press, type PressOutcome, type Review, TOO_SOON_MS } from '../../transport/protocol.ts';
import type { Input } from './keys.ts';
import { bodyRows, isAllSeen, isTooSmall, openReader, questionOf, type Reader, refit, scroll } from './reader.ts';
import type { Size } from './reader.ts';
import {
  answerable,
  type Dialog,
  isOver,
  type Row,
  selectedRequest,
  selectedRow,
  table,
  type View,
  visible,
} from './view.ts';

export type Command =
  | { readonly type: 'quit' }
  | { readonly type: 'go'; readonly id: string }
  | { readonly type: 'act'; readonly id: string; readonly action: Action }
  | { readonly type: 'review'; readonly token: string; readonly isRevealed: boolean }
  | { readonly type: 'press'; readonly press: Press };

export type Step = Partial<View> & { readonly command?: Command };

export interface Control {
  readonly key: string;
  /** Absent where the screen shows it elsewhere. */
  readonly hint?: string;
  run(): Step;
}

export const HINT_GAP = '   ';
export const OVER = 'That request is over. Nothing was answered from here.';

export const OUTCOME_NOTES: Readonly<Record<PressOutcome, string | undefined>> = {
  sent: undefined,
  stale: OVER,
  early: 'That key came just as the screen changed, and was ignored.',
  incomplete: 'A question has no answer, so nothing was sent.',
  refused: 'Nothing was answered, as an agent started this view.',
};

const tokenOf = (buttons: readonly Button[], wanted: Button['choice']): string | undefined =>
  buttons.find(({ choice }) => choice === wanted)?.token;
const send = (press: Press): Step => ({ dialog: undefined, command: { type: 'press', press } });
const control = (key: string, hint: string, step: Step): Control => ({ key, hint, run: () => step });

/** The keys that answer the selected or the opened request. */
export function answerControls(view: View, now: number): Control[] {
  const { dialog, board, size } = view;
  if (!view.isConnected || isTooSmall(size)) return [];
  if (dialog) return isOver(view, dialog) || dialog.field ? [] : readerControls(dialog, dialog.reader!, size);
  const row = selectedRow(view);
  const { buttons = [] } = selectedRequest(view) ?? {};
  const token = tokenOf(buttons, 'review');
  if (!row || !token) return [];
  const choices = buttons.flatMap(({ choice, label = '', token: own }, index) => {
    if (choice === 'reply') return control(`${index + 1}`, visible(label), send({ token: own }));
    return choice === 'allow' ? control('a', 'allow', send({ token: own })) : [];
  });
  const choicesWidth = stringWidth(choices.map(({ key, hint }) => `${key} ${hint}${HINT_GAP}`).join(''));
  const isWhole = !table(view, now)[board.rows.indexOf(row) + 1]!.isCut && choicesWidth < size.columns;
  const review = { type: 'review', token, isRevealed: false } as const;
  return [
    ...(isWhole ? choices : []),
    control('v', tokenOf(buttons, 'reply') ? 'view in full, or type an answer' : 'view in full', { command: review }),
    ...denyControls({ row, token }, buttons),
    ...nextRequestControls(view),
  ];
}

function nextRequestControls(view: View): Control[] {
  const requests = answerable(view);
  const next = requests[(requests.indexOf(selectedRequest(view)!) + 1) % requests.length]!;
  return requests.length > 1 ? [control('n', 'next request', { picked: next.id })] : [];
}

function denyControls(dialog: Dialog, buttons: readonly Button[]): Control[] {
  const denyToken = tokenOf(buttons, 'deny');
  if (!denyToken) return [];
  const withField = { dialog: { ...dialog, field: { text: '', denyToken } } };
  return [control('d', 'deny', send({ token: denyToken })), control('w', 'deny with words', withField)];
}

function readerControls(dialog: Dialog, reader: Reader, size: Size): Control[] {
  const { buttons, isMasked } = reader.review;
  const reveal = { type: 'review', token: dialog.token, isRevealed: true } as const;
  const token = isAllSeen(reader) && tokenOf(buttons, 'allow');
  return [
    ...(isMasked ? [control('r', 'reveal', { command: reveal })] : []),
    ...(token ? [control('a', 'allow', send({ token }))] : []),
    ...(isAllSeen(reader) && tokenOf(buttons, 'reply') ? questionControls(dialog, reader, size) : []),
    ...denyControls(dialog, buttons),
  ];
}

function questionControls(dialog: Dialog, reader: Reader, size: Size): Control[] {
  const { options, isMultiple } = questionOf(reader)!;
  const { ticked } = reader;
  const choose = (numbers: readonly number[]): Step =>
    reply(
      dialog,
      numbers.map((number) => options[number - 1]!.label),
      size,
    );
  const tick = (number: number): Step => {
    const changed = ticked.includes(number) ? ticked.filter((one) => one !== number) : [...ticked, number];
    return { dialog: { ...dialog, reader: { ...reader, ticked: changed.toSorted() } } };
  };
  const numbers = options.slice(0, 9).map((_, index) => index + 1);
  return [
    ...numbers.map((number) => ({ key: `${number}`, run: () => (isMultiple ? tick(number) : choose([number])) })),
    ...(ticked.length ? [{ key: 'enter', hint: `send ${ticked.join(', ')}`, run: () => choose(ticked) }] : []),
    control('t', 'type an answer', { dialog: { ...dialog, field: { text: '' } } }),
  ];
}

/** Goes on to the next question, or sends them all after the last. */
function reply(dialog: Dialog, texts: readonly string[], size: Size): Step {
  const { review, replies: earlier } = dialog.reader!;
  const replies = [...earlier, texts];
  if (replies.length === review.questions.length) return send({ token: tokenOf(review.buttons, 'reply')!, replies });
  return { dialog: { ...dialog, field: undefined, reader: openReader(review, size, replies) } };
}

/** The keys that act on the selected session. */
export function sessionControls(view: View): Control[] {
  const row = selectedRow(view);
  if (!row || view.dialog || !view.isConnected || !view.board.canAnswer) return [];
  const { id, isMuted } = row;
  const mute = isMuted ? 'unmute' : 'mute';
  return [
    control('enter', 'go there', { command: { type: 'go', id } }),
    control('x', 'dismiss', { command: { type: 'act', id, action: 'dismiss' } }),
    control('m', mute, { command: { type: 'act', id, action: mute } }),
  ];
}

export function onInput(before: View, input: Input, now: number): { view: View; command?: Command | undefined } {
  const { command, ...changes } = stepFor(before, input, now);
  return { view: { ...before, note: undefined, ...changes }, command };
}

function stepFor(view: View, input: Input, now: number): Step {
  const { dialog, size, board } = view;
  const key = 'key' in input ? input.key : '';
  if (key === 'interrupt') return { command: { type: 'quit' } };
  if (dialog?.field) return inField(view, dialog, input, now);
  if (key === 'q') return dialog ? { dialog: undefined } : { command: { type: 'quit' } };
  if (key === 'escape') return { dialog: undefined };
  if (!key) return { note: 'Pasted text is ignored.' };

  const page = Math.max(1, bodyRows(size) - 1);
  const by = { up: -1, k: -1, down: 1, j: 1, pageUp: -page, pageDown: page, ' ': page }[key];
  if (by && dialog) return { dialog: { ...dialog, reader: scroll(dialog.reader!, by, size) } };
  const place = board.rows.indexOf(selectedRow(view)!);
  if (by) return { selected: board.rows[Math.max(0, Math.min(place + by, board.rows.length - 1))]?.id };

  const found = [...answerControls(view, now), ...sessionControls(view)].find((one) => one.key === key);
  const row = dialog?.row ?? selectedRow(view);
  if (!row) return {};
  // Each ignored key starts the pause again, so a key that is held down answers one request at most.
  if (now - (view.changedAt[row.id] ?? 0) < TOO_SOON_MS)
    return { ...changed(view, row, now), note: OUTCOME_NOTES.early };
  if (!found) return key === 'a' ? { note: whyNoAllow(view) } : {};
  const step = found.run();
  const isNextQuestion = dialog && step.dialog?.reader?.replies !== dialog.reader?.replies;
  return step.command?.type === 'press' || isNextQuestion ? { ...step, ...changed(view, row, now) } : step;
}

function whyNoAllow(view: View): string | undefined {
  if (view.dialog || !view.board.canAnswer) return undefined;
  return selectedRequest(view) ? 'Press v to see all of it first.' : 'There is nothing here that a key can allow.';
}

const changed = ({ changedAt }: View, { id }: Row, now: number): Step => ({ changedAt: { ...changedAt, [id]: now } });

function inField(view: View, dialog: Dialog, input: Input, now: number): Step {
  const { text, denyToken } = dialog.field!;
  const withText = (typed: string): Step => ({ dialog: { ...dialog, field: { ...dialog.field, text: typed } } });
  if ('pasted' in input) return withText(text + input.pasted);
  const { key } = input;
  if (key === 'escape') return { dialog: dialog.reader && { ...dialog, field: undefined } };
  if (key === 'backspace') return withText(text.replace(/.$/u, ''));
  if (key !== 'enter') return /^\P{Cc}$/u.test(key) ? withText(text + key) : {};
  const pause = changed(view, dialog.row, now);
  if (isOver(view, dialog)) return { ...pause, dialog: undefined, note: OVER };
  if (denyToken) return { ...pause, ...send({ token: denyToken, words: text }) };
  return text.trim() ? { ...pause, ...reply(dialog, [text.trim()], view.size) } : {};
}

/** Opens what the `review` call gave, unless the user has moved on since. */
export function withReview(view: View, token: string, review: Review | null | undefined, now: number): View {
  if (!review) return { ...view, note: OVER };
  const row = view.dialog?.row ?? selectedRow(view);
  const wanted = view.dialog?.token ?? tokenOf(selectedRequest(view)?.buttons ?? [], 'review');
  if (!row || wanted !== token || view.dialog?.field) return view;
  return { ...view, ...changed(view, row, now), dialog: { row, token, reader: openReader(review, view.size) } };
}

export function withSize(view: View, size: Size): View {
  const { dialog } = view;
  return { ...view, size, dialog: dialog?.reader ? { ...dialog, reader: refit(dialog.reader, size) } : dialog };
}
