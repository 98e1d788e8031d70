// What every agent must get right.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from '../rig/index.ts';
import { BUILD, type Call, type Profile, REFUSED } from './profile.ts';
import { scenario } from './scenario.ts';

export const FINISHED = { title: 'finished', body: 'All done.' };

export function everydayScenarios(profile: Profile, suffix = ''): void {
  const { question, shell, edit, editWords, errorWords } = profile;
  const calls = (project: string): Record<string, Call> => ({
    build: shell(BUILD),
    refuse: shell(REFUSED),
    edit: edit(join(project, 'notes.txt')),
    ...(question && { ask: question }),
  });
  const script = (project: string) => profile.script?.(calls(project)) ?? calls(project);
  const dialog = shell(BUILD)[2];

  const settings = { 'push.afterSeconds': 6, 'remind.afterSeconds': 6 };
  scenario(profile, `slow command${suffix}`, { script, settings }, async ({ start, expect, quietFor, endBuild }) => {
    const agent = await start();
    await agent.prompt('task-build');
    const request = await expect({ title: 'needs approval', body: `Run: ${BUILD}`, dialog });
    await agent.pressAt(dialog, 'Enter');
    request.over();
    await quietFor(8000);
    endBuild();
    await expect(FINISHED);
  });

  scenario(profile, `unanswered${suffix}`, { script, settings }, async ({ start, expect, quietFor }) => {
    const agent = await start();
    await agent.prompt('task-refuse');
    const words = { title: 'needs approval', body: `Run: ${REFUSED}` };
    const request = await expect({ ...words, dialog });
    await quietFor(1000);
    const later = [await expect({ ...words, body: 'Waiting for' }), await expect({ title: words.title, isPush: true })];
    await agent.pressAt(dialog, 'Escape');
    for (const one of [request, ...later]) one.over();
  });

  scenario(profile, `everyday${suffix}`, { script }, async ({ start, expect }) => {
    const agent = await start();
    let last;
    async function turn(task: string, words: { title: string; body: string; dialog?: string }, key?: string) {
      await agent.prompt(`task-${task}`);
      last?.over();
      last = await expect(words);
      if (!key) return;
      await agent.pressAt(words.dialog!, key);
      last.over();
      last = key === 'Enter' ? await expect(FINISHED) : undefined;
    }
    await turn('refuse', { title: 'needs approval', body: `Run: ${REFUSED}`, dialog }, 'Escape');
    await turn('edit', { title: 'needs approval', body: editWords, dialog: edit('')[2] }, 'Enter');
    if (question) await turn('ask', { title: 'has a question', body: 'Which database?', dialog: question[2] }, 'Enter');
    await turn('fail', { title: 'failed', body: errorWords });
  });
}

/** A hook for a turn's end that takes a second, and sends the agent on the first time. */
export const SEND_ON = `sleep 1; [ -e sent ] || { touch sent; echo '{"decision":"block","reason":"task-think"}'; }`;

/** `files` add SEND_ON to the agent's hooks. The model takes 5 s over "task-think". */
export function sentOnScenario(profile: Profile, files: Profile['files']): void {
  scenario(profile, 'sent on', { files }, async ({ sandbox, start, expect, quietFor }) => {
    await (await start()).prompt('task-talk');
    await waitFor(() => existsSync(join(sandbox.project, 'sent')), 'the hook');
    await quietFor(4000);
    await expect(FINISHED);
  });
}
