import type { Command } from 'commander';
import { JSON_FLAG, type JsonFlag } from './output.ts';
import { printSetup } from './steps-output.ts';

export const uninstallCommand = (program: Command): Command =>
  program
    .command('uninstall')
    .description('undo all that install did')
    .option('--purge', 'also remove your configuration')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { purge?: boolean }) => {
      const { uninstall } = await import('../setup/uninstall.ts');
      printSetup(await uninstall(flags), flags, { changed: 'Done.', same: 'Nothing was set up.' });
    });
