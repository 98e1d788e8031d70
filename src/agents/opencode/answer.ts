// The plugin starts a hook beside each dialog, and posts what that prints to OpenCode's reply route.
import type { Answer, Answering, Offer } from '../answer.ts';
import { fields, items, type Payload, text } from '../payload.ts';
import { argumentsText, partsOf, questionsOf } from '../shared/offers.ts';

export const answer: Answering = {
  ofHook({ request, input, subagent, cwd }) {
    const asked = fields(request);
    if (subagent) return undefined;
    // Without its call's arguments, a request cannot be shown whole.
    const offer = asked.questions ? questionOffer(asked) : input ? permissionOffer(asked, fields(input), cwd) : null;
    return offer ? { ...offer, output, holdsNothing: true } : undefined;
  },
};

function questionOffer({ questions }: Payload): Offer | undefined {
  const listed = items(questions).map(fields);
  // Such a question takes no free text, and leaving plan mode would read any as a yes.
  if (listed.some(({ custom }) => custom === false)) return undefined;
  return { parts: [], questions: questionsOf(listed.map((one) => ({ ...one, multiSelect: one.multiple }))) };
}

function permissionOffer({ permission, patterns, metadata, always }: Payload, input: Payload, cwd: unknown): Offer {
  const [tool, folder, known] = [text(permission), text(cwd), fields(metadata)];
  const rules = items(always).map((pattern) => `${tool}(${text(pattern)})`);
  const rule = rules.length ? `${rules.join(', ')} → until OpenCode is restarted` : undefined;
  if (tool === 'bash' && text(known.command)) {
    const { command: _, description, ...rest } = input;
    const command = text(known.command);
    const isPlain = Object.keys(rest).every((name) => name === 'timeout');
    const parts = partsOf({ command, reason: text(description), folder, arguments: argumentsText(rest) });
    return { parts, rule, wholeText: isPlain ? command : undefined };
  }
  if (tool === 'edit' && text(known.diff)) {
    // The diff of a patch does not tell that a file is moved or deleted.
    const more = known.files ? argumentsText(input) : '';
    return { parts: partsOf({ tool, file: text(known.filepath), diff: text(known.diff), arguments: more }), rule };
  }
  const parts = partsOf({
    tool: [tool, ...items(patterns).map(text)].join(' '),
    arguments: argumentsText(input),
    folder,
  });
  return { parts, rule, wholeText: tool === 'webfetch' ? text(known.url) : undefined };
}

function output(given: Answer): object {
  if (given.choice === 'reply') return { answers: given.replies };
  // A refusal without words would end the turn.
  if (given.choice === 'deny') return { reply: 'reject', message: given.words || 'The user has denied this.' };
  return { reply: given.choice === 'always' ? 'always' : 'once' };
}
