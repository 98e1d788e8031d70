import { type Command, Option } from 'commander';
import { JSON_FLAG, type JsonFlag } from './output.ts';
import { printSetup } from './steps-output.ts';

export const uninstallCommand = (program: Command): Command =>
  program
    .command('uninstall')
    .description('undo all that install did')
    .addOption(new Option('--agent <name...>', 'only disconnect these agents').conflicts('purge'))
    .option('--purge', 'also remove your configuration')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { purge?: boolean; agent?: string[] }) => {
      const { uninstall } = await import('../setup/uninstall.ts');
      const agents = flags.agent && (await import('../agents/list.ts')).parseAgents(flags.agent);
      printSetup(await uninstall({ purge: flags.purge, agents }), flags, {
        changed: 'Done.',
        same: 'Nothing was set up.',
      });
    });
