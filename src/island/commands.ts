// Does what the user asks of the island. What takes much code runs in another process, so that this one stays small.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import type { Phrases } from '../message/phrases.ts';
import { activate } from '../notifier/activate.ts';
import type { Point } from '../platform/scene.ts';
import { actionUri } from '../system/action-uri.ts';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';
import { packageFile } from '../system/package.ts';
import { call } from '../transport/calls.ts';
import type { Command } from './sheet.ts';

const PLACE_FILE = 'island-place';

export function savedPlace(): Point | undefined {
  const [, x, y] =
    /^(-?\d{1,6}) (-?\d{1,6})$/.exec(attempt(() => readFileSync(homeFile(PLACE_FILE), 'utf8')) ?? '') ?? [];
  return y ? { x: Number(x), y: Number(y) } : undefined;
}

export async function perform(command: Command, { notAnswered, requestOver }: Phrases): Promise<unknown> {
  switch (command.type) {
    case 'focus':
    case 'review':
      // Windows gives the foreground to the process that the user has just clicked.
      return activate(actionUri(command.type, command.id));
    case 'run':
      return runCommand(command.args);
    case 'place':
      return writeFileSync(homeFile(PLACE_FILE), command.place ? `${command.place.x} ${command.place.y}` : '');
    case 'press':
      if ((await call('press', { token: command.token })) === 'sent') return undefined;
      return call('send', { title: notAnswered, body: requestOver, cwd: '' });
  }
}

function runCommand(args: readonly string[]): Promise<unknown> {
  const options = { detached: true, stdio: 'ignore', windowsHide: true } as const;
  const child = spawn(process.execPath, [packageFile('dist', 'cli.cjs'), ...args], options);
  child.unref();
  return once(child, 'spawn');
}
