import type { Command } from 'commander';
import { print } from './output.ts';

export const settingsCommand = (program: Command): Command =>
  program
    .command('settings')
    .description('open the settings page; ends when the page is closed')
    .option('--no-open', 'only print its address, which works once')
    .option('--session <id>', 'open the board at the request of this session')
    .action(async ({ open, session }: { open: boolean; session?: string }) => {
      const { openBrowser, servePage } = await import('../page/serve.ts');
      const { address: start, ended } = await servePage();
      const address = session ? `${start}&session=${encodeURIComponent(session)}` : start;
      print([address]);
      if (open && !(await openBrowser(address))) print(['No browser could be started. Open that address in one.']);
      await ended;
    });
