// Codex's requests in words, from a hook or from the daemon.
import type { Detail } from '../../message/detail.ts';
import type { ListedRequest } from '../../sessions/event.ts';
import { NO_DETAIL } from '../../sessions/session.ts';
import { fields, items, type Payload, text } from '../payload.ts';
import { countChanges, fileDetail, lineCount, questionDetail, requestKey, shortPath } from '../requests.ts';
import { toolDetail } from '../shared/tool-events.ts';

/** A JSON-RPC request of the daemon's that nobody has answered yet. */
export interface LiveRequest {
  readonly id: unknown;
  readonly method: string;
  readonly params: Payload;
}

export const keyOf = ({ id, params }: LiveRequest): string => requestKey(params.threadId, params.turnId, id);

const MOST_FILES = 20;

export function hookDetail(tool: string, input: Payload, cwd: string): Detail {
  if (tool !== 'apply_patch') return toolDetail(tool, input, cwd);
  const patch = text(input.command);
  const headers = [...patch.matchAll(/^\*\*\* (Add|Update|Delete) File: (.+)/gm)];
  const files = headers.map(([, verb = '', path = '']) => ({ verb: verb.toLowerCase(), path }));
  return editDetail(files, cwd, ...countChanges(patch));
}

/** Undefined for a request that is not meant for a person. `edit` is the item that a request to edit refers to. */
export function listedRequest(request: LiveRequest, edit: Payload | undefined, cwd: string): ListedRequest | undefined {
  const [{ method, params }, key] = [request, keyOf(request)];
  const approval = (detail: Detail): ListedRequest => ({ key, kind: 'approval', detail });
  const question = (detail = NO_DETAIL): ListedRequest => ({ key, kind: 'question', detail });
  if (method === 'item/tool/requestUserInput') return question(questionDetail(params));
  if (method === 'mcpServer/elicitation/request') {
    const { codex_approval_kind: isApproval, tool_name: tool } = fields(params['_meta']);
    const message: Detail = { action: 'say', text: text(params.message) || text(params.title) };
    if (!isApproval) return question(message);
    return approval(tool ? toolDetail(`mcp__${text(params.serverName)}__${text(tool)}`, {}, cwd) : message);
  }
  if (!method.endsWith('/requestApproval')) return undefined;
  if (text(params.command)) return approval({ action: 'run', text: withoutShell(text(params.command)) });
  return approval(edit ? itemDetail(edit, cwd) : { action: 'say', text: text(params.reason) });
}

/** The script of `bash -lc SCRIPT`, where it is quoted in one piece. Any other command is shown whole. */
export function withoutShell(command: string): string {
  const [, single, double, bare] =
    /^(?:\/usr)?\/bin\/(?:ba|z)?sh -l?c (?:'([^']*)'|"((?:[^"\\]|\\.)*)"|([\w./-]+))$/s.exec(command) ?? [];
  return single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? bare ?? command;
}

function itemDetail({ changes }: Payload, cwd: string): Detail {
  let [added, removed] = [0, 0];
  const files = items(changes).map((change) => {
    const { path, kind, diff } = fields(change);
    const verb = text(fields(kind).type);
    // For a new or a deleted file, the diff is its content.
    const [more, fewer] = verb === 'update' ? countChanges(text(diff)) : [0, 0];
    added += verb === 'add' ? lineCount(text(diff)) : more;
    removed += verb === 'delete' ? lineCount(text(diff)) : fewer;
    return { verb, path: text(path) };
  });
  return editDetail(files, cwd, added, removed);
}

function editDetail(files: { verb: string; path: string }[], cwd: string, added: number, removed: number): Detail {
  const names = files
    .slice(0, MOST_FILES)
    .map(({ verb, path }) => shortPath(path, cwd) + (verb === 'delete' ? ' ✕' : ''));
  return fileDetail(files.every(({ verb }) => verb === 'add') ? 'create' : 'edit', names.join(', '), added, removed);
}
