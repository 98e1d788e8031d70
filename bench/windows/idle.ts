import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { approval } from '../events.ts';
import { timeOf } from '../measure.ts';
import { cpuPercent, findProcess, residentMb } from '../process.ts';
import { table, verdict } from '../report.ts';
import type { User } from './user.ts';

const EVENTS = 20;
/** V8 tidies its heap about 8 s after a process falls idle. */
const SETTLE_MS = 20_000;

export async function idleCost(user: User): Promise<string> {
  const { windows, terminal } = user;
  const home = windows.toastbellHome;
  await terminal.runOnConsole(`${home}\\bin\\node.exe`, ['-e', 'setInterval(() => {}, 1e9)'], { cwd: home });
  await user.startSession();
  for (let sent = 0; sent < EVENTS; sent++) await user.timeToToast(approval(windows.project));
  for (const name of ['session-start', 'notification-exec'])
    await timeOf(terminal.hook('SessionStart', windows.payload(name, { hook_event_name: 'SessionEnd' })));
  await sleep(SETTLE_MS);

  const [bare, notifier] = ['setInterval', 'notifier.cjs'].map((argument) =>
    findProcess(windows.toHost(home), argument),
  );
  const idle = await cpuPercent(notifier!);
  const extra = residentMb(notifier!) - residentMb(bare!);

  for (let index = 0; index < 10; index++) {
    const tab = await windows.openTerminal();
    await tab.hook('Notification', windows.payload('notification-exec', { session_id: `waiting-${index}` }));
    await tab.setTitle(`✋  Action Required (${index})`);
  }
  await sleep(SETTLE_MS);
  assert.ok((await windows.windowsOfClass('ToastbellIsland'))[0]?.isVisible);
  const both = [notifier!, findProcess(windows.toHost(home), 'island.cjs')];
  const cpuOfBoth = async () => (await Promise.all(both.map(cpuPercent))).reduce((sum, one) => sum + one);
  const withOneInFront = await cpuOfBoth();
  await terminal.raise();
  await sleep(2000);
  const withAllBehind = await cpuOfBoth();
  const cpuRow = (name: string, cpu: number): string[] => [name, `${cpu.toFixed(2)}%`, ...verdict(cpu, 0.5, '%')];
  assert.equal((await windows.toastbell(['sessions'])).stdout.match(/ waiting /g)?.length, 10);

  return table(
    `The notifier at rest, after ${EVENTS} events`,
    ['Measure', 'Value', 'Target', 'Result'],
    [
      ['Resident memory of a bare node.exe', `${residentMb(bare!).toFixed(1)} MB`, '', ''],
      ["The notifier's, above that", `${extra.toFixed(1)} MB`, ...verdict(extra, 15, ' MB')],
      ['CPU with no live session', `${idle.toFixed(2)}%`, ...verdict(idle, 0, '%')],
      cpuRow('CPU with the island and ten waiting sessions, all behind another window', withAllBehind),
      cpuRow('The same with one of them in front', withOneInFront),
    ],
  );
}
