// npm test -- [--no-build] [--strict] [PART OF A PATH…]
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from 'node:test';
import { spec } from 'node:test/reporters';
import { parseArgs } from 'node:util';
import { isWindows, repoFile } from './rig/paths.ts';
import { howToRepeat, seed } from './rig/seed.ts';

const { values: flags, positionals: filters } = parseArgs({
  options: { 'no-build': { type: 'boolean' }, strict: { type: 'boolean' } },
  allowPositionals: true,
});
const counts = { passed: 0, failed: 0, skipped: 0 };

const withSlashes = (path: string): string => path.replaceAll('\\', '/');
const drivesRealPrograms = (file: string): boolean => /^test\/(e2e|windows)\//.test(file);

function testFiles(): string[] {
  return readdirSync('test', { recursive: true, encoding: 'utf8' })
    .map((file) => `test/${withSlashes(file)}`)
    .filter((file) => file.endsWith('.test.ts'))
    .filter((file) => filters.length === 0 || filters.some((part) => file.includes(withSlashes(part))))
    .toSorted();
}

async function runFiles(files: string[], concurrency: number): Promise<void> {
  if (files.length === 0) return;
  const events = run({ files, concurrency, timeout: 15 * 60_000 });
  events.on('test:pass', ({ skip, details }) => {
    if (skip) counts.skipped++;
    else if (details.type !== 'suite') counts.passed++;
  });
  events.on('test:fail', ({ details: { error } }) => {
    if (!('failureType' in error && error.failureType === 'subtestsFailed')) counts.failed++;
  });
  for await (const text of events.compose(new spec())) process.stdout.write(text);
}

/** A strict run takes each as a failure, so that CI cannot pass by skipping. */
function reportMissingPrograms(report: string): void {
  const suites = new Set(readFileSync(report, 'utf8').split('\n').filter(Boolean));
  if (suites.size === 0) return;
  console.log(`\n${flags.strict ? 'Failed' : 'Skipped'} for want of a program:`);
  for (const suite of suites) console.log(`  ${suite}`);
  console.log('To install them all: npm run rig');
  if (flags.strict) counts.failed += suites.size;
}

/** A test's process is the agent to its hooks, so it must have no terminal for them to ring. */
async function rerunWithoutTerminal(): Promise<number> {
  const args = [...process.execArgv, ...process.argv.slice(1)];
  const env = { ...process.env, TEST_DETACHED: '1' };
  const child = spawn(process.execPath, args, { env, stdio: 'inherit', detached: true });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.kill(-child.pid!, signal));
  const [code] = await once(child, 'exit');
  return code ?? 1;
}

if (!isWindows && !process.env.TEST_DETACHED) process.exit(await rerunWithoutTerminal());

process.chdir(repoFile());
const files = testFiles();
if (files.length === 0) {
  console.error(`No test file matches ${filters.join(' or ')}.`);
  process.exit(2);
}
if (!flags['no-build'] && spawnSync('npm run --silent build', { shell: true, stdio: 'inherit' }).status !== 0) {
  process.exit(1);
}

const folder = (process.env.TEST_RUN_FOLDER = mkdtempSync(join(tmpdir(), 'tb-')));
const report = (process.env.TEST_MISSING_REPORT = join(folder, 'missing'));
writeFileSync(report, '');
process.env.TEST_SEED = String(seed);

// On real Windows all tests share one registry and one foreground.
const cores = isWindows ? 1 : availableParallelism();
await runFiles(
  files.filter((file) => !drivesRealPrograms(file)),
  cores,
);
await runFiles(files.filter(drivesRealPrograms), Math.min(cores, 2));

reportMissingPrograms(report);
rmSync(folder, { recursive: true });
console.log(`\n${howToRepeat}\n${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
process.exitCode = counts.failed > 0 ? 1 : 0;
