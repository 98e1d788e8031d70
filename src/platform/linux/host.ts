import { attempt } from '../../system/errors.ts';
import { childrenOf, describe, nameOf } from './processes.ts';

/** The program that gives a process its terminal: an emulator, a multiplexer or an SSH server. */
export interface Host {
  readonly pid: number;
  readonly name: string;
  /** It has no other tab, pane or window. */
  readonly hasOneTerminal: boolean;
}

/** Unlike a variable, this is not handed on to a terminal that is started from another. Undefined without /proc. */
export const hostOf = (pid: number | undefined): Host | undefined => (pid ? attempt(() => findHost(pid)) : undefined);

function findHost(pid: number): Host | undefined {
  const { tty, parent } = describe(pid)!;
  if (!tty) return undefined;
  const outerTty = describe(parent)!.tty;
  if (outerTty === tty) return findHost(parent);
  const ttys = childrenOf(parent).map((child) => attempt(() => describe(child))?.tty);
  // A child with no terminal, or with the host's own, only helps the host.
  const hasOneTerminal = ttys.every((one) => !one || one === tty || one === outerTty);
  return { pid: parent, name: nameOf(parent), hasOneTerminal };
}
