// What every agent that can be answered must get right, on every surface, in one session.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../rig/index.ts';
import { FINISHED } from './everyday.ts';
import type { Call, Profile } from './profile.ts';
import { scenario, type Stage } from './scenario.ts';
import { surfaces } from './surfaces.ts';

export type Session = Awaited<ReturnType<typeof startSession>>;

interface Answerable {
  /** Turns each task's calls, which are made one after another, into the model's script. */
  script(tasks: Record<string, Call[]>, project: string): unknown;
  /** The folder of its transcripts, in the home folder. */
  readonly transcripts: string;
  /** The steps that only this agent has. */
  play(session: Session): Promise<void>;
}

export const approval = (body: string) => ({ title: 'needs approval', body });
export const QUESTION = { title: 'has a question', body: 'Which database?' };
export const [WORDS, FREE_TEXT] = ['Use the out folder instead.', 'DuckDB, typed by me'];

const FOLDERS = {
  allow: ['allowed'],
  deny: ['denied'],
  words: ['reworded'],
  race: ['raced'],
  late: ['first', 'second'],
  close: ['orphaned'],
};

export function answeringScenarios(profile: Profile, { script, transcripts, play }: Answerable): void {
  const commands = Object.entries(FOLDERS).map(([task, names]) => [
    task,
    names.map((name) => profile.shell(`mkdir ${name}`)),
  ]);
  const tasks = (project: string) => ({
    ...Object.fromEntries(commands),
    edit: [profile.edit(join(project, 'notes.txt'))],
  });
  for (const name of Object.keys(surfaces)) {
    const options = { script: (project: string) => script(tasks(project), project), terminals: ['tmux' as const] };
    scenario(profile, `answering from ${name}`, options, async (stage) => {
      const session = await startSession(stage, name, transcripts);
      await plainAnswers(session, profile);
      await races(session, profile.shell('')[2]);
      await play(session);
      await closedTerminal(session);
      assert.match((await stage.sandbox.toastbell(['log'])).stdout, new RegExp(`from the ${name}`));
    });
  }
}

async function startSession(stage: Stage, name: string, transcripts: string) {
  const { home, project } = stage.sandbox;
  const agent = await stage.start();
  const surface = await surfaces[name as keyof typeof surfaces](stage);
  let last: { over(): void } | undefined;

  /** The user's last step ends what was shown before, and brings this. */
  async function next(words: Parameters<Stage['expect']>[0]): Promise<void> {
    last?.over();
    last = await stage.expect(words);
  }
  const begin = (prompt: string, words: Parameters<typeof next>[0]) => agent.prompt(prompt).then(() => next(words));
  const transcript = (): string =>
    readdirSync(join(home, transcripts), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.jsonl'))
      .map((file) => readFileSync(join(home, transcripts, file), 'utf8').replaceAll('\\', ''))
      .join();

  return {
    stage,
    agent,
    surface,
    next,
    begin,
    transcript,
    over: () => void (last?.over(), (last = undefined)),
    /** Gives a press time to do harm. One that a notification still took says that it answered nothing. */
    async pressLate(press: () => unknown): Promise<void> {
      const before = stage.sandbox.notifications().length;
      await press();
      await sleep(1500);
      const title = 'Nothing was answered';
      if (
        stage.sandbox
          .notifications()
          .slice(before)
          .some((one) => one.title === title)
      )
        await stage.expect({ title });
    },
    has: (file: string) => existsSync(join(project, file)),
    modelHears: (text: string) => waitFor(() => transcript().includes(text), `the model to be told ${text}`),
    /** A turn with one request, which `answer` settles. */
    async turn(prompt: string, words: { title: string; body: string }, answer: (shown: string) => Promise<void>) {
      await begin(prompt, words);
      await answer(words.body);
      await next(FINISHED);
    },
  };
}

async function plainAnswers({ surface, turn, has, modelHears }: Session, { editWords }: Profile): Promise<void> {
  const { allow, deny, denyWith, review } = surface;
  await turn('task-allow', approval('Run: mkdir allowed'), allow);
  await turn('task-deny', approval('Run: mkdir denied'), deny);
  assert.deepEqual([has('allowed'), has('denied')], [true, false]);
  if (denyWith) {
    await turn('task-words', approval('Run: mkdir reworded'), (shown) => denyWith(shown, WORDS));
    await modelHears(WORDS);
    assert.ok(!has('reworded'));
  }
  await turn('task-edit', approval(editWords), async (shown) => {
    if (review) return review(shown, '+one');
    assert.ok(!(await surface.isOffered(shown)), 'An edit is allowed unseen.');
    return deny(shown);
  });
  assert.equal(has('notes.txt'), Boolean(review));
}

async function races(
  { stage, agent, surface, begin, next, over, pressLate, has }: Session,
  dialog: string,
): Promise<void> {
  await begin('task-race', approval('Run: mkdir raced'));
  const beaten = await surface.aim('mkdir raced');
  await agent.pressAt(dialog, 'Escape');
  over();
  await waitFor(() => !agent.screen().includes(dialog), 'the dialog to close');
  await pressLate(beaten);

  await begin('task-late', approval('Run: mkdir first'));
  const late = await surface.aim('mkdir first');
  // A dialog that follows another at once shares its sound.
  await stage.quietFor(2000);
  await agent.pressAt(dialog, 'Enter');
  await next(approval('Run: mkdir second'));
  // By then only its token can tell the late press from one for this request.
  await sleep(1000);
  await pressLate(late);
  assert.deepEqual(['raced', 'first', 'second'].map(has), [false, true, false]);
  await agent.waitForScreen(dialog);
  await surface.allow('mkdir second');
  await next(FINISHED);
  assert.ok(has('second'));
}

async function closedTerminal({ stage, agent, surface, begin, over, pressLate, has }: Session): Promise<void> {
  await begin('task-close', approval('Run: mkdir orphaned'));
  await waitFor(() => surface.isOffered('mkdir orphaned'), 'the buttons');
  const late = await surface.aim('mkdir orphaned');
  stage.step();
  agent.close();
  over();
  await waitFor(async () => !(await surface.isOffered('mkdir orphaned')), 'the buttons to go');
  await pressLate(late);
  assert.ok(!has('orphaned'));
}
