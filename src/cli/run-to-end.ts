// Nothing here may import the configuration or src/system/files.ts, whose library ends the process at a signal.
import { once } from 'node:events';
import { constants } from 'node:os';
import spawn from 'cross-spawn';
import { codeOf, messageOf } from '../system/errors.ts';
import { isMissingProgram } from '../system/programs.ts';
import { isUnknownToWindows } from '../platform/unknown-program.ts';
import { platform } from '../platform/platform.ts';

export type CommandLine = readonly [program: string, ...args: string[]];

export interface Ending {
  /** As a shell gives it: 128 and the signal's number, 127 for a missing program, 126 for one that cannot start. */
  readonly code: number;
  readonly ms: number;
  readonly signal?: NodeJS.Signals | null;
  readonly startError?: string;
}

/** The terminal sends these to the command too, which must not get them twice. */
const IGNORED: NodeJS.Signals[] = ['SIGINT', platform.windows ? 'SIGBREAK' : 'SIGQUIT'];
const FORWARDED: NodeJS.Signals[] = platform.windows ? [] : ['SIGTERM', 'SIGHUP'];

/** Runs a command on our own streams, with the hooks of any agent inside it silenced. Never throws. */
export async function runToEnd([program, ...args]: CommandLine): Promise<Ending> {
  if (isUnknownToWindows(program)) return missing(program);
  const started = Date.now();
  let child: ReturnType<typeof spawn> | undefined;
  const onSignal = (signal: NodeJS.Signals): unknown => FORWARDED.includes(signal) && child?.kill(signal);
  for (const signal of [...IGNORED, ...FORWARDED]) process.on(signal, onSignal);
  try {
    child = spawn(program, args, { stdio: 'inherit', env: { ...process.env, TOASTBELL_DISABLE: '1' } });
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals | null];
    return { code: code ?? 128 + constants.signals[signal!], signal, ms: Date.now() - started };
  } catch (error) {
    if (isMissingProgram(error)) return missing(program);
    return notStarted(126, program, codeOf(error) === 'EACCES' ? 'it is not executable' : messageOf(error));
  } finally {
    for (const signal of [...IGNORED, ...FORWARDED]) process.off(signal, onSignal);
  }
}

const notStarted = (code: number, program: string, cause: string): Ending => ({
  code,
  ms: 0,
  startError: `Cannot run "${program}": ${cause}.`,
});

const missing = (program: string): Ending =>
  notStarted(127, program, "there is no such program. For a shell's own commands, aliases and pipes, run that shell");
