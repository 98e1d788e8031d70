import type { Command } from 'commander';
import { UsageError } from '../system/errors.ts';
import { JSON_FLAG, type JsonFlag } from './output.ts';
import { printSetup } from './steps-output.ts';

export const uninstallCommand = (program: Command): Command =>
  program
    .command('uninstall')
    .description('remove toastbell, and undo every change that install made')
    .argument('[agent...]', 'the agents to disconnect, as with --agent')
    .option('--agent <name...>', 'disconnect only these agents, in all their profiles, and keep toastbell')
    .option('--profile <folder>', 'disconnect only the agent profile in this folder, such as ~/.claude-work')
    .option('--purge', 'also remove your configuration')
    .option(...JSON_FLAG)
    .action(async (typed: string[], flags: JsonFlag & { purge?: boolean; agent?: string[]; profile?: string }) => {
      const { purge, profile } = flags;
      const names = [...typed, ...(flags.agent ?? [])];
      if (purge && (names.length || profile))
        throw new UsageError('--purge removes everything, so it takes no agent or profile.');
      const { uninstall } = await import('../setup/uninstall.ts');
      const agents = names.length ? (await import('../agents/list.ts')).parseAgents(names) : undefined;
      printSetup(await uninstall({ purge, agents, profile }), flags, {
        changed: 'Done.',
        same: agents || profile ? 'There was nothing to disconnect.' : 'Nothing was set up.',
      });
    });
