import { basename } from 'node:path';
import { phrasesOf } from '../config/language.ts';
import { loadConfig } from '../config/read.ts';
import { duration } from '../message/wording.ts';
import { callOrStart } from '../transport/calls.ts';
import type { CommandLine, Ending } from './run-to-end.ts';

/** Titles are pushed to phones, so only the body holds the command line. It comes last, as a long body is cut. */
export async function notifyOfEnding(command: CommandLine, ending: Ending, cwd: string): Promise<void> {
  const { code, signal, ms, startError } = ending;
  const phrases = phrasesOf(loadConfig());
  // What did not start may be no program's name, but a whole command line in quotes.
  const name = startError ? 'toastbell run' : basename(command[0]).replace(/\.(exe|com|cmd|bat)$/i, '');
  const title = `${name} ${phrases.state[code === 0 ? 'done' : 'failed']}`;
  const result = `${phrases.exitCode(code)}${signal ? ` (${signal})` : ''}`;
  const took = startError ? '' : ` · ${phrases.took(duration(ms, phrases))}`;
  const body = `${result}${took} · ${command.map(quoted).join(' ')}`;
  const [shown] = (await callOrStart('send', { title, body, cwd })).outcomes;
  if (shown?.status === 'failed') throw new Error(`${shown.channel}: ${shown.detail}`);
}

/** Quotes go where a user would type them, by which the masking knows the end of a secret. */
function quoted(arg: string): string {
  const [name = ''] = /^[\w.-]+=/.exec(arg) ?? [];
  const value = arg.slice(name.length);
  return /[\s"';&|<>()]|^$/.test(value) ? `${name}"${value.replaceAll('"', '\\"')}"` : arg;
}
