// The notifier's side of the island: it keeps that process running, and tells it what only the notifier knows.
import type { ChildProcess } from 'node:child_process';
import { logEvent } from '../channels/log.ts';
import { languageOf } from '../config/language.ts';
import type { Config } from '../config/schema.ts';
import { platform } from '../platform/platform.ts';
import type { Moment } from '../sessions/alerts.ts';
import { silencingRule } from '../sessions/quiet.ts';
import { type Session, subjectsOf } from '../sessions/session.ts';
import { home } from '../system/home.ts';
import { packageFile } from '../system/package.ts';
import type { IslandState } from '../transport/protocol.ts';

/** The first pause also lets a session's first notification go ahead. */
const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [500, 10 * 60_000];
/** One that has run for this long is not failing at its start. */
const HEALTHY_MS = 60_000;
const GRACE_MS = 2000;
const AUDIENCE_MS = 3000;

export const hasIsland = (): boolean => process.env.TOASTBELL_ISLAND !== 'off' && !!platform.windows?.addonLoaded();

/** Runs the island while `isWanted`. Call `review` when that may have changed. */
export function keepIsland(isWanted: () => boolean, start = startIsland): { review(): void; stop(): void } {
  let child: ChildProcess | undefined;
  let [isBusy, isStopped, pauseMs] = [false, false, FIRST_PAUSE_MS];

  function review(): void {
    if (isBusy || isStopped || !isWanted()) return;
    isBusy = true;
    setTimeout(() => void run().finally(() => ((isBusy = false), review())), pauseMs).unref();
  }

  async function run(): Promise<void> {
    if (isStopped || !isWanted()) return;
    const startedAt = Date.now();
    const outcome = await start()
      .then((started) => new Promise((resolve) => (child = started).on('exit', resolve).on('error', resolve)))
      .catch((error: unknown) => error);
    const hasFailed = !isStopped && (outcome !== 0 || isWanted());
    const isEarly = hasFailed && Date.now() - startedAt < HEALTHY_MS;
    pauseMs = isEarly ? Math.min(pauseMs * 3, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    if (hasFailed) logEvent({ event: 'island', note: `ended (${String(outcome)}), and will be started again` });
  }

  /** The island ends as its stream closes. This process lasts until then, so whoever waits for it finds no file locked. */
  function stop(): void {
    isStopped = true;
    setTimeout(() => child?.kill(), GRACE_MS).unref();
  }
  return { review, stop };
}

async function startIsland(): Promise<ChildProcess> {
  const { spawn } = await import('node:child_process');
  const args = ['--max-semi-space-size=1', packageFile('dist', 'island.cjs')];
  // Detached, it has no console.
  return spawn(process.execPath, args, { cwd: home(), detached: true, stdio: 'ignore' });
}

export function islandState(sessions: readonly Session[], { config, pause }: Moment): IslandState {
  const idsOf = (isIt: (session: Session) => unknown): string[] => sessions.filter(isIt).map(({ id }) => id);
  return {
    show: config['island.show'],
    hotkey: config['island.hotkey'],
    language: languageOf(config),
    isPaused: pause !== undefined,
    unseen: idsOf((session) => subjectsOf(session).some((subject) => !silencingRule(session, subject, config))),
    inFront: idsOf(({ observed }) => observed.isInFront),
  };
}

let audience = { isThere: false, at: 0 };

/** Like a toast, the island keeps requests off a screen that others may see. */
export function discreet(config: Config): Config {
  if (!config['quiet.whenPresenting']) return config;
  if (Math.abs(Date.now() - audience.at) > AUDIENCE_MS) audience = { isThere: !!platform.audience(), at: Date.now() };
  return audience.isThere ? { ...config, 'privacy.details': false } : config;
}
