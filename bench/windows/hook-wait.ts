import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { approval, SIZES } from '../events.ts';
import { interleave } from '../measure.ts';
import { ratioTable } from '../report.ts';
import type { User } from './user.ts';

const INLINE_TARGET = 1.12;

export async function* hookWait(user: User): AsyncIterable<string> {
  const { windows, commands } = user;
  /** The default hook's command, with another script in its place. */
  function withScript(name: string, lines: readonly string[]): string {
    writeFileSync(windows.toHost(`${windows.toastbellHome}\\bin\\${name}`), lines.join('\n'));
    return commands.inline.replace('hook.ps1', name);
  }
  const emptyScript = withScript('empty.ps1', []);
  // It names no event or terminal, asks for no proof, and would wait for ever.
  const leastScript = withScript('least.ps1', [
    '$null, $null, $null, $name, $null = [System.IO.File]::ReadAllLines("$PSScriptRoot\\..\\address")',
    '$pipe = [System.IO.Pipes.NamedPipeClientStream]::new($name)',
    '$pipe.Connect(100)',
    '[System.Console]::OpenStandardInput().CopyTo([System.IO.Stream]::Null)',
  ]);

  await user.startSession();
  const notifier = windows.notifierPid();
  for (const size of SIZES) {
    const baseline = (command: string) => () => user.wait(approval(windows.project, size), command);
    const hook = (command: string) => async () => {
      const event = approval(windows.project, size);
      const ms = await user.wait(event, command);
      await user.shownAt(event);
      return ms;
    };
    const results = await interleave([
      { name: 'Does nothing (`exit 0`)', measure: baseline('exit 0') },
      { name: 'An empty script', measure: baseline(emptyScript) },
      { name: 'A script that only opens the pipe and reads stdin (the floor)', measure: baseline(leastScript) },
      { name: '`--hook inline` (the default)', measure: hook(commands.inline), target: INLINE_TARGET },
      { name: '`--hook node`', measure: hook(commands.node) },
      { name: '`--hook separate` (the usual recipe)', measure: hook(commands.separate) },
    ]);
    assert.equal(windows.notifierPid(), notifier, 'The notifier was replaced during the run.');
    yield ratioTable(`Gemini's wait, ${size} payload`, results);
  }
}
