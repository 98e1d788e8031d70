import type { Command } from 'commander';
import { print } from './output.ts';

export const settingsCommand = (program: Command): Command =>
  program
    .command('settings')
    .description('open the settings page in your browser; the command ends when you close the page')
    .option('--no-open', "print the page's address instead of opening it; the address works only once")
    .option('--session <id>', "open the page at this session's request")
    .action(async ({ open, session }: { open: boolean; session?: string }) => {
      const { openBrowser, servePage } = await import('../page/serve.ts');
      const { address: start, ended } = await servePage();
      const address = session ? `${start}&session=${encodeURIComponent(session)}` : start;
      print([address]);
      if (open && !(await openBrowser(address))) print(['No browser could be started. Open that address in one.']);
      await ended;
    });
