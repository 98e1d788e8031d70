import type { Command } from 'commander';
import { UsageError } from '../system/errors.ts';
import { print } from './output.ts';

export const linkCommand = (program: Command): Command =>
  program
    .command('link')
    .description("show another machine's sessions on this one, until you press Ctrl+C")
    .usage('[--name <name>] -- <command...>')
    .argument(
      '<command...>',
      'the command that reaches the other machine, such as "ssh devbox" or "docker exec -i box"',
    )
    .option('--name <name>', "the name to show for that machine (default: the command's last word)")
    .passThroughOptions()
    .action(async (command: [string, ...string[]], { name }: { name?: string }) => {
      const { keepLink, machineOf } = await import('../transport/link/command.ts');
      const { NAME_SIZE, tidyText } = await import('../message/tidy.ts');
      const machine = tidyText(name ?? machineOf(command), NAME_SIZE);
      if (!machine) throw new UsageError('The machine has no name.', 'Give it one with --name.');
      // Leaving by `exit` also ends the command.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
      await keepLink(command, machine, (line) => print([line]));
    });
