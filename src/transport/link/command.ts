// Holds a link open through a command such as "ssh devbox", and makes it again whenever it is cut.
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { messageOf, UserError } from '../../system/errors.ts';
import { isUnknownToWindows } from '../../platform/unknown-program.ts';
import { call } from '../calls.ts';
import { channelOn, connectTo } from '../channel.ts';
import { isInstalled, requireInstalled } from '../installed.ts';
import { holdLink, type NearChannel, Refusal } from './hold.ts';

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [1000, 60_000];
/** The end of the notifier here is no reason to spare the far machine. */
const LONGEST_NOTIFIER_PAUSE_MS = 4000;

/**
 * For the `sh` over there. It comes on stdin, as ssh would take an argument apart and docker would not. It is one
 * line, so that the shell reads no further.
 */
const FIND_AND_RUN = [
  'found=absent',
  'for home in "$TOASTBELL_HOME" "$XDG_DATA_HOME/toastbell" ~/.local/share/toastbell ~/Library/"Application Support"/toastbell',
  'do [ -n "$home" ] && [ -f "$home/bin/hook.cjs" ] || continue',
  'found=old; node=$home/bin/node; [ -x "$node" ] || node=node',
  '[ -f "$home/bin/link.cjs" ] && exec "$node" "$home/bin/link.cjs" far',
  'done',
  `printf '\\n{"toastbell":"%s"}\\n' $found; exit\n`,
].join('; ');

/** The last word that is no option, port or `env NAME=value`: "devbox" for `ssh dev@devbox -p 2222`. */
export const machineOf = (command: readonly string[]): string =>
  (command.findLast((word) => !/^-|=|^\d{1,5}$|^env$/.test(word)) ?? '').replace(/^.*[@/\\]/, '');

const cannotRun = (program: string, error?: NodeJS.ErrnoException): UserError =>
  new UserError(
    `Cannot run ${program}: ${error && error.code !== 'ENOENT' ? messageOf(error) : 'there is no such program'}.`,
  );

export async function keepLink(
  [program, ...args]: readonly [string, ...string[]],
  machine: string,
  say: (line: string) => void,
): Promise<never> {
  if (isUnknownToWindows(program)) throw cannotRun(program);
  if ((await call('links', null))?.machines.some((link) => link.machine === machine))
    throw new UserError(`There is a link to ${machine} already.`, 'Give this one another name with --name.');
  const wasInstalled = isInstalled();
  let notifier: NearChannel | undefined;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    if (!notifier || notifier.closed.aborted) {
      if (wasInstalled) requireInstalled();
      // A notifier that is killed just now must not end a link that has worked.
      const socket = await connectTo('near').catch((error: unknown) => (notifier ? undefined : Promise.reject(error)));
      if (!socket) {
        await sleep(pauseMs);
        continue;
      }
      notifier = channelOn(socket);
      notifier.send({ type: 'open', machine, isInTerminal: false });
    }
    // ssh asks for a password on the terminal itself, and warns on stderr.
    const child = spawn(program, [...args, 'sh'], { stdio: ['pipe', 'pipe', 'inherit'] });
    const [input, output] = [child.stdout!, child.stdin!];
    const end = (): unknown => child.kill();
    process.once('exit', end);
    child.once('error', (error) => input.destroy(cannotRun(program, error)));
    let connectedAt = Infinity;
    const onConnected = (): void => (
      (connectedAt = performance.now()),
      say(`Linked to ${machine}. Ctrl+C ends the link.`)
    );
    const held = holdLink({ machine, input, output, onConnected }, notifier);
    output.write(FIND_AND_RUN);
    const cause = await held
      .catch((error: unknown) => (notifier?.close(), Promise.reject(error)))
      .finally(() => (output.destroy(), end()));
    process.off('exit', end);

    if (cause instanceof Refusal) pauseMs = LONGEST_PAUSE_MS;
    else if (performance.now() - connectedAt > pauseMs) pauseMs = FIRST_PAUSE_MS;
    if (notifier.closed.aborted) pauseMs = Math.min(pauseMs, LONGEST_NOTIFIER_PAUSE_MS);
    notifier.send({ type: 'cut', reason: cause.message });
    say(
      `${machine} is ${cause instanceof Refusal ? 'refused' : 'out of reach'}: ${cause.message}. Trying again in ${pauseMs / 1000} s.`,
    );
    await sleep(pauseMs);
  }
}
