import { Argument, type Command, Option } from 'commander';
import type { Method } from '../platform/sequences.ts';
import { JSON_FLAG, type JsonFlag, print, printReport } from './output.ts';

export const testCommand = (program: Command): Command =>
  program
    .command('test')
    .description('show a test alert, and send it to each push destination')
    .addArgument(new Argument('[event]', 'the kind of alert').choices(['approval', 'done']).default('approval'))
    .option('--agent <name>', 'the agent whose hook sends the alert (default: the first connected agent)')
    .addOption(
      new Option(
        '--method <method>',
        'instead, check whether this terminal reacts to a bell or to a notification escape sequence',
      )
        .choices(['bell', 'osc9', 'osc777'])
        .conflicts('json'),
    )
    .option(...JSON_FLAG)
    .action(async (event: 'approval' | 'done', flags: JsonFlag & { method?: Method; agent?: string }) => {
      if (flags.method) return sendSequence(flags.method);
      const { profileToTry, sendSample } = await import('../setup/doctor/sample.ts');
      const { words, outcomes } = await sendSample(profileToTry(flags.agent), event);
      const { pushSample } = await import('../setup/doctor/sample-push.ts');
      printReport({ words, outcomes: [...outcomes, ...(await pushSample(event))] }, flags);
    });

async function sendSequence(method: Method): Promise<void> {
  const { effectOf, identifyTerminal, sampleSequence } = await import('../platform/sequences.ts');
  const env = (await import('../platform/variables.ts')).ownTerminalEnv();
  print([
    `${sampleSequence(method, env)}Sent ${method}, which ${effectOf(method, identifyTerminal(env))}.`,
    ...(method === 'bell' ? [] : ['Many terminals notify only while another window is in front.']),
  ]);
}
