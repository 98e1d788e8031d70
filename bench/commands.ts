import type { Result } from '../test/rig/run-program.cjs';
import { interleave, timeOf } from './measure.ts';
import { ratioTable } from './report.ts';

/** Where toastbell is installed, with a notifier running and a session on its board. */
export interface Host {
  bareNode(): Promise<Result>;
  toastbell(args: string[]): Promise<Result>;
}

const TARGETS: readonly (readonly [command: string, target?: number])[] = [
  ['--help', 2],
  ['status', 2],
  ['sessions', 2],
  ['send Hello', 2],
  ['config get language', 2],
  ['install', 5],
  ['doctor --quick', 5],
  ['config set language en'],
  ['log'],
  ['snooze off'],
  ['approvals list'],
  ['run node -e 0'],
  ['test'],
  ['doctor'],
];

export async function* commandTimes({ bareNode, toastbell }: Host): AsyncIterable<string> {
  const bare = { name: 'A bare Node start', measure: () => timeOf(bareNode()) };
  const time = (command: string): Promise<number> => timeOf(toastbell(command.split(' ')));
  const commands = TARGETS.map(([command, target]) => ({
    name: `\`${command}\``,
    target,
    measure: () => time(command),
  }));
  yield ratioTable('Commands', await interleave([bare, ...commands]));

  const after = (before: string, command: string) => () => time(before).then(() => time(command));
  const setUps = [
    { name: 'The first `install`', target: 5, measure: after('uninstall', 'install') },
    { name: '`uninstall`', measure: after('install', 'uninstall') },
  ];
  yield ratioTable('Setting up', await interleave([bare, ...setUps]));
  await time('install');
}
