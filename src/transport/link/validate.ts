// The far side is not trusted: past this door its board is of a known shape, bounded and masked again.
import * as v from 'valibot';
import { NAME_SIZE, tidyDetail, tidyText } from '../../message/tidy.ts';
import { type FarBoard, LARGEST_OFFER, MOST_REQUESTS, MOST_SESSIONS } from './protocol.ts';

const upTo = (length: number) => v.pipe(v.string(), v.maxLength(length));
const line = (size: number) =>
  v.pipe(
    upTo(4096),
    v.transform((text) => tidyText(text, size)),
  );
const listOf = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(v.array(v.unknown()), v.maxLength(most), v.array(item));
/** Any larger, and a time made from it could be no date. */
const count = v.pipe(v.number(), v.minValue(0), v.maxValue(1e15));
const flag = v.optional(v.boolean(), false);
const id = upTo(200);
const name = line(NAME_SIZE);

const action = v.picklist(['run', 'edit', 'create', 'write', 'tool', 'fetch', 'plan', 'sandbox', 'say', 'answer']);
const subject = {
  id,
  detail: v.pipe(v.object({ action: v.fallback(action, 'say'), text: upTo(4096) }), v.transform(tidyDetail)),
  leftToAgent: v.fallback(v.optional(v.picklist(['bell', 'notification'])), undefined),
  hasSounded: flag,
  isAttended: flag,
  isDismissed: flag,
  isPushed: flag,
};

/** It is masked wherever it is shown, as it must be possible to reveal it. */
const offer = v.pipe(
  v.object({
    token: id,
    parts: v.array(
      v.object({
        kind: v.picklist(['command', 'reason', 'folder', 'file', 'diff', 'tool', 'arguments', 'plan']),
        text: v.string(),
      }),
    ),
    questions: v.optional(
      v.array(
        v.object({
          text: v.string(),
          options: v.array(v.object({ label: v.string(), description: v.string() })),
          isMultiple: flag,
          isSecret: flag,
        }),
      ),
    ),
    wholeText: v.optional(v.string()),
    rule: v.optional(v.string()),
  }),
  v.check((whole) => JSON.stringify(whole).length <= 2 * LARGEST_OFFER),
);

const session = v.object({
  id,
  agent: v.optional(v.object({ id: name, name })),
  test: v.optional(v.picklist(['audible', 'silent'])),
  cwd: line(1024),
  project: name,
  branch: v.optional(name),
  repository: v.optional(line(1024)),
  task: v.optional(name),
  state: v.picklist(['working', 'waiting', 'done', 'failed']),
  since: count,
  hasEnded: flag,
  isMuted: flag,
  isWatched: flag,
  isSnoozed: flag,
  requests: listOf(
    v.object({
      ...subject,
      kind: v.picklist(['approval', 'question']),
      isKnownOpen: flag,
      farShownAt: v.optional(count),
      // A request that this version could not show whole gets no buttons.
      offer: v.fallback(v.optional(offer), undefined),
    }),
    MOST_REQUESTS,
  ),
  result: v.optional(
    v.object({
      ...subject,
      kind: v.picklist(['question', 'done', 'failed', 'message']),
      title: v.optional(line(2 * NAME_SIZE)),
      turnMs: v.optional(count),
      turns: count,
      hasCommand: flag,
    }),
  ),
});

const board = v.object({
  type: v.literal('board'),
  from: v.optional(id),
  number: count,
  now: count,
  ids: listOf(id, MOST_SESSIONS),
  changed: listOf(session, MOST_SESSIONS),
});

export function validBoard(message: unknown): FarBoard | undefined {
  const { success, output } = v.safeParse(board, message, { abortEarly: true });
  return success ? output : undefined;
}
