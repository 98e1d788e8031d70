// The daemon's requests in full, and the replies that answer them.
import type { Answer, Offer } from '../answer.ts';
import { fields, items, type Payload, text } from '../payload.ts';
import { argumentsText, marked, partsOf, questionsOf } from '../shared/offers.ts';
import { type LiveRequest, withoutShell } from './requests.ts';

/** What a request to run a command holds besides what would be done. */
const BOOKKEEPING = /^((thread|turn|item|approval)Id|startedAtMs|commandActions|proposed\w+|availableDecisions)$/;
/** Any other value is shown, such as that of input for a running command, or of another machine. */
const USUAL: Payload = { kind: 'command', environmentId: 'local' };

/** Undefined where only the terminal can answer. `edit` is the item that a request to edit refers to. */
export function offerOf({ method, params }: LiveRequest, edit: Payload | undefined): Offer | undefined {
  if (method === 'item/tool/requestUserInput') return { parts: [], questions: questionsOf(params.questions) };
  if (method === 'item/commandExecution/requestApproval') {
    const mayAccept = items(params.availableDecisions ?? ['accept']).includes('accept');
    // A `humanCommand` is for clients with the capability `requiredHumanApproval`.
    return text(params.command) && mayAccept && params.kind !== 'humanCommand' ? commandOffer(params) : undefined;
  }
  if (method === 'item/fileChange/requestApproval' && edit) {
    const more = argumentsText(params.grantRoot ? { grantRoot: params.grantRoot } : {});
    const rest = partsOf({ reason: text(params.reason), arguments: more });
    return { parts: [...items(edit.changes).map(fields).flatMap(changeParts), ...rest] };
  }
  const { codex_approval_kind: kind, tool_params: input } = fields(params['_meta']);
  if (method !== 'mcpServer/elicitation/request' || kind !== 'mcp_tool_call') return undefined;
  const [tool, reason] = [text(params.serverName), text(params.message)];
  return { parts: partsOf({ tool, reason, arguments: argumentsText(fields(input)) }) };
}

function commandOffer(params: Payload): Offer {
  const { command: whole, reason, cwd: folder, ...others } = params;
  const rest = Object.entries(others).filter(
    ([name, value]) => value !== null && value !== USUAL[name] && !BOOKKEEPING.test(name),
  );
  const command = withoutShell(text(whole));
  const prefix = fields(ruleDecision(params)?.acceptWithExecpolicyAmendment).execpolicy_amendment;
  const pattern = items(prefix)
    .map((word) => JSON.stringify(word))
    .join(', ');
  const more = argumentsText(Object.fromEntries(rest));
  return {
    parts: partsOf({ command, reason: text(reason), folder: text(folder), arguments: more }),
    wholeText: rest.length === 0 ? command : undefined,
    rule: pattern ? `prefix_rule(pattern=[${pattern}], decision="allow") → rules/default.rules` : undefined,
  };
}

function changeParts({ path, kind, diff }: Payload): Offer['parts'] {
  const { type, move_path: movedTo } = fields(kind);
  const file = text(path) + (type === 'delete' ? ' ✕' : movedTo ? ` → ${text(movedTo)}` : '');
  // For a new or a deleted file, the diff is its content.
  return partsOf({ file, diff: type === 'update' ? text(diff) : marked(type === 'add' ? '+' : '-', text(diff)) });
}

const ruleDecision = ({ availableDecisions }: Payload): Payload | undefined =>
  items(availableDecisions)
    .map(fields)
    .find((decision) => decision.acceptWithExecpolicyAmendment);

/** `decline` lets the turn go on, as `cancel` would not. */
export function resultOf({ method, params }: LiveRequest, answer: Answer): object {
  if (answer.choice === 'reply') {
    const ids = items(params.questions).map((question) => text(fields(question).id));
    return { answers: Object.fromEntries(ids.map((id, index) => [id, { answers: answer.replies[index] }])) };
  }
  if (answer.choice === 'always') return { decision: ruleDecision(params) };
  const decision = answer.choice === 'allow' ? 'accept' : 'decline';
  return method.startsWith('mcpServer/') ? { action: decision, content: null } : { decision };
}
