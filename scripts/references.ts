// The parts of the manual that are made from the code. Each is the end of its page, from MARK on.
import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { createProgram } from '../src/cli/program.ts';
import { expectation, settingKeys, settings } from '../src/config/schema.ts';

const MARK = '<!-- The rest of this page is made by "npm run docs". -->';

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '-'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

function commandRows(command: Command, parents: string[] = []): string[][] {
  const help = command.createHelp();
  return help
    .visibleCommands(command)
    .filter((sub) => sub.name() !== 'help')
    .flatMap((sub) => {
      if (sub.commands.length) return commandRows(sub, [...parents, sub.name()]);
      const term = [...parents, help.subcommandTerm(sub).replace(' [options]', '')].join(' ');
      const parts = [
        ...help
          .visibleArguments(sub)
          .filter(({ description }) => description)
          .map((one) => [one.name(), help.argumentDescription(one)]),
        ...sub.options
          .filter(({ long }) => long !== '--json')
          .map((option) => [option.flags, help.optionDescription(option)]),
      ];
      const hasJson = sub.options.some(({ long }) => long === '--json');
      return [
        [`\`${term}\``, '', sub.description(), hasJson ? 'yes' : ''],
        ...parts.map(([name, what]) => ['', `\`${name}\``, what!, '']),
      ];
    });
}

function settingRows(): string[][] {
  return settingKeys.map((key) => {
    const { fallback, help } = settings[key];
    // Any wrong value of the right type makes the schema say what it takes.
    const takes = expectation(key, typeof fallback === 'number' ? -1 : ' ? ') ?? 'text';
    return [`\`${key}\``, `\`${JSON.stringify(fallback)}\``, help, takes];
  });
}

const TABLES = {
  'docs/commands.md': () => table(['Command', 'Option', 'What it does', '`--json`'], commandRows(createProgram())),
  'docs/configuration.md': () => table(['Key', 'Default', 'Meaning', 'It takes'], settingRows()),
};

/** Each page as it should be. */
export const references = (): Promise<[file: string, text: string][]> =>
  Promise.all(
    Object.entries(TABLES).map(async ([file, make]): Promise<[string, string]> => {
      const text = `${readFileSync(file, 'utf8').split(MARK)[0]}${MARK}\n\n${make()}\n`;
      return [file, await format(text, { ...(await resolveConfig(file)), filepath: file })];
    }),
  );
