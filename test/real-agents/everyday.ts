// What every agent must get right.
import { join } from 'node:path';
import { BUILD, type Call, type Profile, REFUSED } from './profile.ts';
import { scenario } from './scenario.ts';

export const FINISHED = { title: 'finished', body: 'All done.' };

export function everydayScenarios(profile: Profile): void {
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
  scenario(profile, 'slow command', { script, settings }, async ({ start, expect, quietFor, endBuild }) => {
    const agent = await start();
    await agent.prompt('task-build');
    const request = await expect({ title: 'needs approval', body: `Run: ${BUILD}`, dialog });
    await agent.pressAt(dialog, 'Enter');
    request.over();
    await quietFor(8000);
    endBuild();
    await expect(FINISHED);
  });

  scenario(profile, 'everyday', { script }, async ({ start, expect }) => {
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
