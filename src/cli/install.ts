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

const NO_AGENT = 'no agent is connected. "toastbell install --agent NAME" connects one.';
const SETTING_FLAGS = ['method', 'hook', 'bellStyle', 'bellSound'] as const;

export const installCommand = (program: Command): Command =>
  program
    .command('install')
    .description('set everything up; safe to repeat')
    .argument('[agent...]', 'the same as --agent')
    .option('--dry-run', 'print the changes, and write nothing')
    .option('--agent <name...>', 'connect these agents, or all; by default the first run connects those that it finds')
    .option('--method <method>', "also turn on the agent's own notifications: auto, bell, osc9, osc777 or off")
    .option('--hook <form>', 'how the hook runs on Windows: inline, separate or node')
    .option('--bell-style <style>', "Windows Terminal's bell: all, none, or a list such as audible,taskbar")
    .option('--bell-sound <file>', "a .wav file for Windows Terminal's bell")
    .option('--terminal-settings <file...>', 'a Windows Terminal settings.json outside the usual places')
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
