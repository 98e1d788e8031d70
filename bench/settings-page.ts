import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import which from 'which';
import { repoFile, type Sandbox } from '../test/rig/index.ts';
import { interleave, timeOf } from './measure.ts';
import { ratioTable } from './report.ts';

/** In a browser that is running already. */
export async function settingsPage({ run, env }: Sandbox): Promise<string> {
  const browser = await chromium.launch({
    executablePath: which.sync('chromium'),
    args: ['--disable-background-networking'],
  });
  async function open(isDrawn: boolean): Promise<number> {
    const page = await browser.newPage();
    const began = performance.now();
    const server = spawn(process.execPath, [repoFile('dist/cli.cjs'), 'settings', '--no-open'], {
      env: env as NodeJS.ProcessEnv,
    });
    const [printed] = await once(server.stdout, 'data');
    if (isDrawn) {
      await page.goto(/http\S+/.exec(String(printed))![0]);
      await page.getByRole('heading', { name: 'Sessions', exact: true }).waitFor();
    }
    const ms = performance.now() - began;
    server.kill();
    await page.close();
    return ms;
  }
  const results = await interleave([
    { name: 'A bare Node start', measure: () => timeOf(run(process.execPath, ['-e', '0'])) },
    { name: 'Until it listens', measure: () => open(false) },
    { name: 'Until Chromium has drawn it', measure: () => open(true) },
  ]).finally(() => browser.close());
  return ratioTable('The settings page', results);
}
