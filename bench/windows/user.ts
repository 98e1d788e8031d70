import { readFileSync, rmSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { repoFile, waitFor, type Windows } from '../../test/rig/index.ts';
import type { Approval } from '../events.ts';
import { timeOf } from '../measure.ts';

export type User = Awaited<ReturnType<typeof makeUser>>;

/** Someone with toastbell installed, whose agent runs in Windows Terminal. */
export async function makeUser(windows: Windows) {
  const terminal = await windows.openTerminal();
  const poster = `${windows.env.TEMP}\\post-event.cjs`;
  const entryPoints = [repoFile('bench/windows/post-event.ts')];
  buildSync({ entryPoints, outfile: windows.toHost(poster), bundle: true, platform: 'node', logLevel: 'error' });

  /** Gives the command that Gemini then runs for an approval. */
  async function install(form: string): Promise<string> {
    await timeOf(windows.toastbell(['install', '--hook', form]));
    const file = windows.toHost(`${windows.home}\\.gemini\\extensions\\toastbell\\hooks\\hooks.json`);
    return JSON.parse(readFileSync(file, 'utf8')).hooks.Notification[0].hooks[0].command;
  }

  /** Waits for the event's toast, and gives the time at which Windows got it. */
  async function shownAt({ mark }: Approval): Promise<number> {
    const shown = () => windows.toastCalls().findLast(({ verb, xml }) => verb === 'show' && xml.includes(mark));
    return (await waitFor(shown, `the toast of ${mark}`)).time;
  }

  async function endNotifier(): Promise<void> {
    const pid = windows.notifierPid();
    if (!pid) return;
    await windows.kill(pid);
    // As after an idle exit. With an address left behind, the hook would first wait for the dead notifier.
    for (const name of ['address', 'sessions.json'])
      rmSync(windows.toHost(`${windows.toastbellHome}\\${name}`), { force: true });
  }

  const commands = {
    separate: await install('separate'),
    node: await install('node'),
    inline: await install('inline'),
  };
  return {
    windows,
    terminal,
    commands,
    shownAt,
    endNotifier,
    /** Gemini's wait for a command, by default the installed hook. */
    wait: ({ body }: Approval, command?: string) => timeOf(terminal.hook('Notification', body, { command })),

    /** Replaces the notifier with a new one, which has seen only a SessionStart. */
    async startSession(): Promise<void> {
      await endNotifier();
      await timeOf(terminal.hook('SessionStart', windows.payload('session-start')));
      await waitFor(windows.notifierPid, 'the notifier to start');
    },

    /** Posts straight to the notifier, and gives the time from just before connecting until the toast. */
    async timeToToast(event: Approval): Promise<number> {
      const posting = terminal.run(windows.nodeExe, [poster], { input: event.body });
      await timeOf(posting);
      return (await shownAt(event)) - Number((await posting).stdout);
    },

    async versions(): Promise<string> {
      const powershell = await windows.run(windows.powershell, ['-Version']);
      return `${powershell.stdout.trim()} and node.exe ${await windows.node('return process.versions.node')}`;
    },
  };
}
