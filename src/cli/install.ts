import { resolve } from 'node:path';
import type { Command } from 'commander';
import { JSON_FLAG, type JsonFlag } from './output.ts';
import { printSetup } from './steps-output.ts';

interface Flags extends JsonFlag {
  readonly dryRun?: boolean;
  readonly agent?: readonly string[];
  readonly method?: string;
  readonly hook?: string;
  readonly bellStyle?: string;
  readonly bellSound?: string;
  readonly terminalSettings?: readonly string[];
}

const NO_AGENT = 'no agent is connected. To connect one, run "toastbell install --agent NAME".';
const SETTING_FLAGS = ['method', 'hook', 'bellStyle', 'bellSound'] as const;

export const installCommand = (program: Command): Command =>
  program
    .command('install')
    .description('set up toastbell and connect your agents; it is safe to run again')
    .argument('[agent...]', 'the agents to connect, as with --agent')
    .option('--dry-run', 'show what would change, without changing anything')
    .option(
      '--agent <name...>',
      'the agents to connect, such as claude, codex or all (default: the first install connects every agent it finds)',
    )
    .option(
      '--method <method>',
      "also turn on Gemini CLI's own terminal notifications, sent as auto, bell, osc9 or osc777, or leave them off",
    )
    .option(
      '--hook <form>',
      "where the hook runs on Windows: inline (in the agent's PowerShell), separate (in a second one) or node (without PowerShell scripts)",
    )
    .option(
      '--bell-style <style>',
      'what Windows Terminal does on a bell: all, none, or a list such as audible,taskbar',
    )
    .option('--bell-sound <file>', "a .wav file for Windows Terminal's bell")
    .option(
      '--terminal-settings <file...>',
      "the path of Windows Terminal's settings.json, if it is in an unusual place",
    )
    .option(...JSON_FLAG)
    .action(async (typed: string[], flags: Flags) => {
      const [{ install }, { parseSetting }] = [await import('../setup/install.ts'), await import('../config/input.ts')];
      const given = SETTING_FLAGS.filter((flag) => flags[flag] !== undefined);
      const settings = Object.assign({}, ...given.map((flag) => parseSetting(`install.${flag}`, flags[flag]!)));
      const terminalFiles = flags.terminalSettings?.map((file) => resolve(file));
      const names = [...typed, ...(flags.agent ?? [])];
      const agents = names.length ? (await import('../agents/list.ts')).parseAgents(names) : undefined;
      const report = await install({ dryRun: flags.dryRun, agents, settings, terminalFiles });
      const isIdle = (await import('../setup/connections.ts')).connectedProfiles().length === 0;
      const [done, same] = isIdle
        ? [`Done, but ${NO_AGENT}`, `Nothing changed, and ${NO_AGENT}`]
        : ['Done. Try it with "toastbell test".', 'Everything is already set up: nothing changed.'];
      printSetup(report, flags, {
        changed: flags.dryRun ? 'This was a dry run: nothing was written.' : done,
        same,
      });
    });
