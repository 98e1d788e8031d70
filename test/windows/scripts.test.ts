import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { makeWindows, needs, repoFile } from '../rig/index.ts';

const scripts = readdirSync(repoFile('dist/ps1'), { recursive: true }).filter((name) => /\.ps[dm]?1(xml)?$/.test(name));

test('PowerShell files are ASCII, which 5.1 reads alike in every code page', () => {
  assert.ok(scripts.length > 0);
  for (const name of scripts) assert.match(readFileSync(repoFile('dist/ps1', name), 'latin1'), /^[\n -~]*$/, name);
});

// PowerShell 7's parser, with the tokens and escapes that 5.1 lacks counted as faults.
const FIND_FAULTS = `
  $newer = 'QuestionQuestion', 'QuestionQuestionEquals', 'QuestionDot', 'QuestionLBracket', 'QuestionMark', 'AndAnd', 'OrOr', 'Clean'
  foreach ($file in $env:FILES.Split('|')) {
    $tokens = $errors = $null
    $null = [Management.Automation.Language.Parser]::ParseFile($file, [ref] $tokens, [ref] $errors)
    $faults = @($errors) + @($tokens | Where-Object { $newer -contains $_.Kind.ToString() -or $_.Text -cmatch '^".*\`(e|u[{])|^[$]Is(Windows|Linux|MacOS)$' })
    "$($faults.Count)"
  }`;

test('PowerShell files use no syntax newer than 5.1', needs('windows'), async (t) => {
  const windows = await makeWindows(t);
  const newer = `${windows.env.TEMP}\\newer.ps1`;
  await windows.node(`require('fs').writeFileSync(${JSON.stringify(newer)}, '$a ?? 1')`);
  const files = scripts.filter((name) => !name.endsWith('xml'));
  const FILES = [newer, ...files.map((name) => windows.toWindows(repoFile('dist/ps1', name)))].join('|');
  const encoded = Buffer.from(FIND_FAULTS, 'utf16le').toString('base64');
  const { stdout } = await windows.run(windows.powershell, ['-NoProfile', '-EncodedCommand', encoded], {
    env: { FILES },
  });
  const [control, ...counts] = stdout.trim().split(/\s+/).map(Number);
  assert.ok(control > 0);
  assert.deepEqual(
    Object.fromEntries(files.map((name, index) => [name, counts[index]])),
    Object.fromEntries(files.map((name) => [name, 0])),
  );
});
