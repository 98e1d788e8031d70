// In WSL the links to Windows start by themselves: one for each tab with a session, as that is how the tab is known.
import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { Duplex } from 'node:stream';
import { logEvent } from '../../channels/log.ts';
import { NAME_SIZE, tidyText } from '../../message/tidy.ts';
import { distribution, type WindowsCopy, readWindowsCopy } from '../../platform/wsl/windows-copy.ts';
import { type Session, subjectsOf } from '../../sessions/session.ts';
import { type Channel, channelOn } from '../../transport/channel.ts';
import { type FromFar, type FromNear, HELLO_LINE } from '../../transport/link/protocol.ts';
import type { FarLinks } from './far.ts';

const START_MS = 20_000;
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [2000, 60_000];
const IDLE_CHECK_MS = 30_000;
/** Time for Windows to hear that a link's last session has gone. It would take a bare end for a cut. */
const PARTING_MS = 1000;

interface Tab {
  /** Absent during the pause after a failure. */
  channel?: Channel<FromNear, FromFar> | undefined;
  failures: number;
}

export class WslLinks {
  readonly #links: FarLinks;
  readonly #listed: () => readonly Session[];
  /** By WSL_INTEROP, which names the wsl.exe of a tab. */
  readonly #tabs = new Map<string, Tab>();
  #tabOf = new Map<string, string>();

  constructor(links: FarLinks, listed: () => readonly Session[]) {
    this.#links = links;
    this.#listed = listed;
    if (distribution()) setInterval(() => this.review(), IDLE_CHECK_MS).unref();
  }

  review(): void {
    if (!distribution()) return;
    // A session changes its link only while it has nothing to tell, or it would be told twice.
    const tabOf = (session: Session): string =>
      (subjectsOf(session).length > 0 ? this.#tabOf.get(session.id) : undefined) ??
      session.origin.env.WSL_INTEROP ??
      '';
    this.#tabOf = new Map(this.#listed().map((session) => [session.id, tabOf(session)]));
    const wanted = new Set(this.#tabOf.values());
    for (const [interop, { channel }] of this.#tabs) {
      if (wanted.has(interop)) continue;
      this.#tabs.delete(interop);
      if (channel) setTimeout(channel.close, PARTING_MS);
    }
    for (const interop of wanted) if (!this.#tabs.has(interop)) this.#start(interop, { failures: 0 });
  }

  #start(interop: string, tab: Tab): void {
    const windows = readWindowsCopy();
    if (!windows) return void this.#tabs.delete(interop);
    // A session in tmux outlives its tab. Without the tab's socket, WSL finds another.
    const channel = (tab.channel = startOnWindows(windows, tab.failures < 2 ? interop : ''));
    this.#tabs.set(interop, tab);
    this.#links.add({
      channel,
      startMs: START_MS,
      covers: ({ id }) => this.#tabs.get(interop) === tab && this.#tabOf.get(id) === interop,
      mayAnswer: () => true,
    });
    channel.onMessage(() => (tab.failures = 0));
    channel.onClose(() => {
      tab.channel = undefined;
      const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** tab.failures, LONGEST_PAUSE_MS);
      tab.failures += 1;
      setTimeout(() => this.#tabs.get(interop) === tab && this.#start(interop, tab), pauseMs).unref();
    });
  }
}

function startOnWindows({ node, bin }: WindowsCopy, interop: string): Channel<FromNear, FromFar> {
  const env = { ...process.env, WSL_INTEROP: interop || undefined };
  const child = spawn(node, [`${bin}\\link.cjs`, 'near', distribution() ?? ''], { env, cwd: dirname(node) });
  const channel = channelOn<FromNear, FromFar>(Duplex.from({ readable: child.stdout, writable: child.stdin }));
  const complain = (cause: unknown): void =>
    logEvent({ event: 'link', note: `Windows: ${tidyText(String(cause), 3 * NAME_SIZE)}` });
  child.on('error', (error) => (complain(error), channel.close())).stderr.once('data', complain);
  channel.onClose(() => child.kill());
  child.stdin.write(HELLO_LINE);
  return channel;
}
