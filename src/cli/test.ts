import { Argument, type Command } from 'commander';
import { JSON_FLAG, type JsonFlag, printReport } from './output.ts';

export const testCommand = (program: Command): Command =>
  program
    .command('test')
    .description('send a sample event through the installed hook')
    .addArgument(new Argument('[event]', 'the event to imitate').choices(['approval', 'done']).default('approval'))
    .option(...JSON_FLAG)
    .action(async (event: 'approval' | 'done', flags: JsonFlag) => {
      const [{ sendSample }, { agents }] = [await import('../setup/sample.ts'), await import('../agents/list.ts')];
      printReport(await sendSample(agents[0], event), flags);
    });
