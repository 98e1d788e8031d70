// Usage: npm run build && npx tsx test/page/screenshot.ts. Retakes docs/settings-page.png with sample sessions.
import { fork } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, startStandInClaude } from '../rig/answering.ts';
import { defer, makeSandbox, repoFile } from '../rig/index.ts';
import { buttonIn, sessionOn } from '../rig/page.ts';
import { startChromium, startSettings } from './page.ts';

const cleanups: (() => unknown)[] = [];
const scope = { after: (cleanup) => cleanups.push(cleanup) };
try {
  const sandbox = makeSandbox(scope);
  const claude = (name) => startStandInClaude(sandbox, { project: join(sandbox.root, name) });
  const [shop, docs] = [await claude('shop'), await claude('docs')];
  await shop.hook('UserPromptSubmit', { prompt: 'Add the orders table' });
  shop.ask(bash('npm run migrate -- --env staging', { description: 'Apply the new migration' }));
  await docs.hook('UserPromptSubmit', { prompt: 'Fix the broken links' });
  await sandbox.toastbell(['install', 'gemini']);
  const blog = { cwd: join(sandbox.root, 'blog'), prompt: 'Run the tests', prompt_response: 'All 12 tests pass.' };
  // Gemini is a process of its own, as a page that an agent has started cannot answer.
  const gemini = fork(repoFile('test/rig/guest/stand-in-agent.cjs'), {
    env: sandbox.env,
    execArgv: [],
    detached: true,
  });
  defer(scope, () => gemini.disconnect());
  const { hooks } = JSON.parse(
    readFileSync(join(sandbox.home, '.gemini/extensions/toastbell/hooks/hooks.json'), 'utf8'),
  );
  const input = JSON.stringify(sandbox.payload('after-agent-short', blog));
  gemini.send({ id: 'blog', command: hooks.AfterAgent[0].hooks[0].command, input });

  const page = await (await startChromium(scope)).newPage({ viewport: { width: 1060, height: 600 } });
  page.setDefaultTimeout(15_000);
  await page.goto((await startSettings(sandbox)).address);
  await buttonIn(sessionOn(page, 'shop'), 'Allow').click({ trial: true });
  await sessionOn(page, 'All 12 tests pass.').waitFor();
  await page.mouse.move(0, 0);
  // The throwaway folder gets a readable name.
  await page.evaluate((root) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.nodeValue = texts.currentNode.nodeValue.replace(root, '~/work');
  }, sandbox.root);
  await page.screenshot({ path: repoFile('docs/settings-page.png'), fullPage: true });
} finally {
  for (const cleanup of cleanups.toReversed()) await cleanup();
}
