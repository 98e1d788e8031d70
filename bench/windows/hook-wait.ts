import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { quoteForPowerShell } from '../../src/platform/windows/shells.ts';
import { approval, SIZES } from '../events.ts';
import { interleave } from '../measure.ts';
import { ratioTable } from '../report.ts';
import type { User } from './user.ts';

const INLINE_TARGET = 1.12;

export async function* hookWait(user: User): AsyncIterable<string> {
  const { windows, commands } = user;
  const script = `${windows.env.TEMP}\\empty.ps1`;
  writeFileSync(windows.toHost(script), '');
  const bypass = "[System.Environment]::SetEnvironmentVariable('PSExecutionPolicyPreference','Bypass')";
  const emptyScript = `try { ${bypass}; & ${quoteForPowerShell(script)} } catch { exit 1 }; exit 0`;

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
      { name: 'One .NET call and an empty script (the floor)', measure: baseline(emptyScript) },
      { name: '`--hook inline` (the default)', measure: hook(commands.inline), target: INLINE_TARGET },
      { name: '`--hook node`', measure: hook(commands.node) },
      { name: '`--hook separate` (the usual recipe)', measure: hook(commands.separate) },
    ]);
    assert.equal(windows.notifierPid(), notifier, 'The notifier was replaced during the run.');
    yield ratioTable(`Gemini's wait, ${size} payload`, results);
  }
}
