import type { Command } from 'commander';
import type { Changes } from '../config/write.ts';
import { colour, complain, JSON_FLAG, type JsonFlag, print, printResult } from './output.ts';
import { printSetup } from './steps-output.ts';

const loadInput = () => import('../config/input.ts');
const loadList = () => import('../config/list.ts');

export function configCommand(program: Command): void {
  const config = program.command('config').description('read and change settings');
  config
    .command('list')
    .description('show every setting, with its value and what it does')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag) =>
      printResult((await loadList()).listSettings(complain), flags, (listed) =>
        listed.flatMap(({ key, value, isDefault, help }) => [
          `${isDefault ? key : colour.bold(key)} = ${JSON.stringify(value)}`,
          `    ${colour.dim(help)}`,
        ]),
      ),
    );
  config
    .command('get <key>')
    .description("print a setting's value")
    .option(...JSON_FLAG)
    .action(async (typed: string, flags: JsonFlag) => {
      const key = (await loadInput()).parseKey(typed);
      const { joinList } = await import('../config/meaning.ts');
      printResult((await loadList()).checkedConfig(complain)[key], flags, (value) => [
        Array.isArray(value) ? joinList(value, ',') : String(value),
      ]);
    });
  config
    .command('set <key> <value>')
    .description('change a setting; it takes effect at once')
    .option(...JSON_FLAG)
    .action(async (key: string, value: string, flags: JsonFlag) => {
      const { parseKey, parseSetting } = await loadInput();
      await change(parseSetting(parseKey(key), value), flags);
    });
  config
    .command('unset <key>')
    .description('reset a setting to its default')
    .option(...JSON_FLAG)
    .action(async (key: string, flags: JsonFlag) => change({ [(await loadInput()).parseKey(key)]: undefined }, flags));
}

async function change(changes: Changes, flags: JsonFlag): Promise<void> {
  const { configure } = await import('../setup/configure.ts');
  printSetup(await configure(changes), flags, { changed: 'Saved and applied.', same: 'Saved.' });
  const [{ missingPartners }, { loadConfig }] = [await import('../config/flaws.ts'), await import('../config/read.ts')];
  if (!flags.json) print(missingPartners(loadConfig()).map((advice) => `${advice}.`));
}
