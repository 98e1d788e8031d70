// The other agents' hooks and the cmdlets.
import { doneHooks, newProject } from '../agents.ts';
import { interleave, timeOf } from '../measure.ts';
import { ratioTable } from '../report.ts';
import type { User } from './user.ts';

export async function* otherWays(user: User): AsyncIterable<string> {
  const { windows, terminal } = user;
  await timeOf(windows.toastbell(['install', '--agent', 'all']));
  await user.startSession();
  const bare = { name: 'A bare Node start', measure: () => timeOf(terminal.run(windows.nodeExe, ['-e', '0'])) };
  const inPowerShell = (command: string, input?: string) =>
    terminal.run(windows.powershell, ['-NoProfile', '-Command', command], { input });
  const emptyShell = { name: 'A PowerShell that does nothing', measure: () => timeOf(inPowerShell('exit 0')) };

  const hooks = doneHooks(windows.toHost(windows.home)).map(({ name, entry: { command = '', exec, args }, input }) => {
    const usesPowerShell = command.endsWith('; exit 0');
    const start = (body: string) =>
      usesPowerShell
        ? inPowerShell(command, body)
        : terminal.run(exec ?? (args ? command : 'cmd.exe'), args ?? ['/c', command], {
            input: body,
            cwd: `${windows.home}\\.gemini\\config`,
          });
    async function measure(): Promise<number> {
      const mark = newProject();
      const ms = await timeOf(start(input(mark)));
      await user.shownAt({ mark, body: '' });
      return ms;
    }
    return { name, measure, usesPowerShell, target: usesPowerShell ? undefined : 1.3 };
  });
  const throughCmd = {
    name: 'A bare Node start through cmd.exe',
    measure: () => timeOf(terminal.run('cmd.exe', ['/c', windows.nodeExe, '-e', '0'])),
  };
  yield ratioTable(
    'Hooks that start Node',
    await interleave([bare, throughCmd, ...hooks.filter((hook) => !hook.usesPowerShell)]),
  );

  const cmdlet = (name: string) => ({
    name: `Import, and \`${name}\``,
    measure: () =>
      timeOf(
        inPowerShell(
          `$ErrorActionPreference = 'Stop'; Import-Module '${windows.packageFolder}\\dist\\ps1\\Toastbell'; $null = ${name}`,
        ),
      ),
  });
  const inShell = [
    ...hooks.filter((hook) => hook.usesPowerShell),
    ...['Get-ToastbellSession', 'Send-Toastbell Hello'].map(cmdlet),
  ];
  yield ratioTable('Hooks and cmdlets in PowerShell', await interleave([emptyShell, ...inShell]));
}
