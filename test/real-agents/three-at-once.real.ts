// Claude Code, Codex and Gemini CLI in one folder of one home, with one notifier and waits that overlap.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { labelsOf, press } from '../rig/answering.ts';
import { waitFor } from '../rig/index.ts';
import type { Received } from '../rig/notification-server.ts';
import { bash, call, scripted } from './claude.real.ts';
import { codex } from './codex.real.ts';
import { gemini } from './gemini.real.ts';
import { STALE_MS } from './ledger.ts';
import { BUILD, PORT } from './profile.ts';
import { scenario, type Stage } from './scenario.ts';

const profiles = { claude: scripted(), codex, gemini };
type Id = keyof typeof profiles;
const ALL = Object.keys(profiles) as Id[];

/** Each task's commands, which an agent asks for one after another. */
const tasksOf = (id: Id): Record<string, string[]> => ({
  first: [`mkdir first-${id}`],
  refuse: [`mkdir refused-${id}`],
  no: [`mkdir refused-again-${id}`],
  build: [BUILD],
  twice: Array(2).fill(`mktemp twice-${id}.XXX`),
  crash: [`mkdir crash-${id}`],
  quit: [`mkdir quit-${id}`],
});
const scriptOf = (id: Id, step: (command: string) => unknown, harmless: (index: number) => unknown) => ({
  ...Object.fromEntries(Object.entries(tasksOf(id)).map(([task, commands]) => [task, commands.map(step)])),
  browse: Array.from({ length: 15 }, (_, index) => harmless(index)),
});
const script = scriptOf('claude', bash, () => call('Bash', { command: 'ls' }));
const others = [
  {
    profile: codex,
    port: PORT + 2,
    script: scriptOf(
      'codex',
      (command) => [codex.shell(command)],
      () => [['exec_command', { cmd: 'ls' }]],
    ),
  },
  {
    profile: gemini,
    port: PORT + 3,
    // It stops a model that repeats one call.
    script: scriptOf(
      'gemini',
      (command) => [gemini.shell(command)],
      (index) => [['glob', { pattern: `*${index}` }]],
    ),
  },
];

scenario(
  { ...profiles.claude, id: 'three-at-once' },
  'waits',
  { script, others, terminals: ['tmux'] },
  async (stage) => {
    const { sandbox, quietFor, endBuild } = stage;
    const { ask, finish, promptAll, key, click, over, everyWaitShows, killNotifier, agents } = await startAll(stage);
    const made = (prefix: string) => readdirSync(sandbox.project).filter((name) => name.startsWith(prefix));

    await promptAll('first');
    await ask(ALL, 'first');
    for (const id of ['gemini', 'claude', 'codex'] as const) {
      await key([id], 'Enter');
      await finish([id]);
      await everyWaitShows();
    }
    assert.equal(made('first').length, 3);

    await promptAll('refuse');
    await ask(ALL, 'refuse');
    await click('codex', 'Deny');
    await finish(['codex']);
    await key(['claude'], 'Escape');
    await everyWaitShows();
    await key(['gemini'], 'Escape');
    await everyWaitShows();

    await promptAll('no');
    await ask(ALL, 'no');
    // No is each dialog's last choice.
    await Promise.all(ALL.map((id) => agents[id].pressAt(profiles[id].shell('')[2], 'Up')));
    await key(ALL, 'Enter');
    await everyWaitShows();
    assert.deepEqual(made('refused'), []);

    await promptAll('build');
    await ask(ALL, 'build');
    await click('claude', 'Allow');
    await key(['codex', 'gemini'], 'Enter');
    await quietFor(STALE_MS + 1000);
    endBuild();
    await finish(ALL);

    await promptAll('twice');
    await ask(ALL, 'twice');
    // A dialog that follows another at once shares its sound.
    await quietFor(2000);
    await key(ALL, 'Enter');
    await ask(ALL, 'twice');
    await everyWaitShows();
    await key(ALL, 'Enter');
    await finish(ALL);
    assert.equal(made('twice').length, 6);

    await promptAll('browse');
    await finish(ALL);

    await promptAll('crash');
    await ask(ALL, 'crash');
    await quietFor(1000);
    await killNotifier();
    await everyWaitShows();
    for (const id of ['codex', 'claude'] as const) {
      await click(id, 'Allow');
      await finish([id]);
    }
    await key(['gemini'], 'Enter');
    await finish(['gemini']);
    assert.equal(made('crash').length, 3);

    await promptAll('quit');
    await ask(ALL, 'quit');
    await quietFor(1000);
    for (const id of ALL) {
      agents[id].close();
      over(id);
    }
    await waitFor(async () => (await stage.board()).length === 0, 'the sessions to leave');
    assert.ok(!ALL.some((id) => existsSync(join(sandbox.project, `quit-${id}`))));
  },
);

async function startAll({ sandbox, start, expect, step }: Stage) {
  const { server } = sandbox;
  const agents = Object.fromEntries(
    await Promise.all(ALL.map(async (id) => [id, await start(profiles[id])])),
  ) as Record<Id, Awaited<ReturnType<typeof start>>>;
  const open = new Map<Id, { over(): void; title: string; body: string }>();
  const dialogOf = (id: Id): string => profiles[id].shell('')[2];

  function over(id: Id): void {
    open.get(id)?.over();
    open.delete(id);
  }
  async function next(id: Id, what: string, body: string): Promise<void> {
    const words = { title: `${profiles[id].name} ${what}`, body };
    open.set(id, { ...words, ...(await expect(words)) });
  }
  /** A key that comes just as a dialog opens is lost. */
  async function pressIn(ids: Id[], name: string): Promise<void> {
    await sleep(1000);
    step();
    for (const id of ids) {
      agents[id].press(name);
      over(id);
    }
  }

  return {
    agents,
    over,
    ask: (ids: Id[], task: string) =>
      Promise.all(ids.map((id) => next(id, 'needs approval', `Run: ${tasksOf(id)[task]![0]}`))),
    finish: (ids: Id[]) => Promise.all(ids.map((id) => next(id, 'finished', 'All done.'))),
    async promptAll(task: string) {
      await sleep(1000);
      for (const id of ALL) agents[id].type(`task-${task}`);
      for (const id of ALL) await agents[id].waitForScreen(`task-${task}`);
      await pressIn(ALL, 'Enter');
    },
    async key(ids: Id[], name: string) {
      for (const id of ids) await agents[id].waitForScreen(dialogOf(id));
      await pressIn(ids, name);
    },
    async click(id: Id, label: string) {
      const find = () =>
        server.showing().find((one) => one.title.includes(profiles[id].name) && labelsOf(one).includes(label));
      // A button is ignored for its first half second, which begins again whenever it is redrawn.
      for (let seen; !seen || seen !== find(); await sleep(700))
        seen = await waitFor(find, () => `"${label}" among ${JSON.stringify(server.showing())}`);
      step();
      press(sandbox, find()!, label);
      over(id);
    },
    /** The next notifier gives the buttons new tokens, silently and in place. Codex's go until its daemon is reached. */
    async killNotifier() {
      step();
      await sandbox.endNotifier();
      for (const id of ['claude', 'codex', 'codex'] as const) {
        const wait = open.get(id)!;
        const redrawn = await expect({ title: wait.title, body: wait.body, isSilent: true, isOptional: true });
        open.set(id, { ...wait, over: () => (wait.over(), redrawn.over()) });
      }
      const canAllow = (one: Received) => labelsOf(one).includes('Allow');
      await waitFor(
        () => server.showing().filter(canAllow).length === 2 && server.showing().every(server.isHeard),
        'buttons that the new notifier hears',
      );
    },
    /** The ledger does not see one session's notification take the place of another's. */
    async everyWaitShows() {
      const isExact = () =>
        server.showing().length === open.size &&
        [...open.values()].every(({ title, body }) =>
          server.showing().some((one) => one.title.includes(title) && one.body.includes(body)),
        );
      await waitFor(
        isExact,
        () => `only ${JSON.stringify([...open.values()])} among ${JSON.stringify(server.showing())}`,
      );
    },
  };
}
