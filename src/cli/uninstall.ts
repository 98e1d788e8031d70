import type { Command } from 'commander';
import { UsageError } from '../system/errors.ts';
import { JSON_FLAG, type JsonFlag } from './output.ts';
import { printSetup } from './steps-output.ts';

export const uninstallCommand = (program: Command): Command =>
  program
    .command('uninstall')
    .description('undo all that install did')
    .argument('[agent...]', 'the same as --agent')
    .option('--agent <name...>', 'only disconnect these agents, in all their profiles')
    .option('--profile <folder>', 'only disconnect the profile in this folder')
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
