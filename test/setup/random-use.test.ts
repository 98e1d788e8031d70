import assert from 'node:assert/strict';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { findAgent } from '../../src/agents/list.ts';
import { install } from '../../src/setup/install.ts';
import { uninstall } from '../../src/setup/uninstall.ts';
import { needs, tempFolder } from '../rig/index.ts';
import { seed } from '../rig/seed.ts';
import { edit, HOOK_FILES, hookCounts, once, read } from './user.ts';

const IDS = ['claude', 'codex', 'copilot', 'gemini', 'qwen'];
const move = fc.record({
  verb: fc.constantFrom(
    'connect',
    'connect',
    'install',
    'disconnect',
    'drop',
    'join',
    'append',
    'retime',
    'double',
    'erase',
    'forget',
  ),
  id: fc.constantFrom(...IDS),
  isSecond: fc.boolean(),
  isAliased: fc.boolean(),
});

test(
  'after any use, each connected profile holds each hook once, and uninstall leaves only theirs',
  needs('linux'),
  async (t) => {
    const root = tempFolder(t);
    let cases = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(move, { minLength: 4, maxLength: 14 }), async (moves) => {
        const [home, alias] = [join(root, `home${++cases}`), join(root, `alias${cases}`)];
        mkdirSync(home);
        symlinkSync(home, alias);
        const fileOf = (id, isSecond) =>
          join(
            home,
            isSecond ? join(`work-${id}`, HOOK_FILES[id].replace(id === 'gemini' ? '' : `.${id}`, '')) : HOOK_FILES[id],
          );
        const enter = (base, id?) => {
          for (const name of Object.keys(process.env)) delete process.env[name];
          process.env.HOME = base;
          if (id) process.env[findAgent(id).profileVariable] = join(base, `work-${id}`);
        };
        const [connected, seen, theirs] = [new Set(), new Set(), []];
        enter(home);
        await install({ agents: [] });

        for (const { verb, id, isSecond, isAliased } of moves) {
          const [agent, file, base] = [findAgent(id), fileOf(id, isSecond), isAliased ? alias : home];
          enter(base, isSecond && verb === 'connect' && id);
          const mine = { type: 'command', command: `mine-${theirs.length}-` };
          const change = (how) =>
            existsSync(file) && edit(file, ({ hooks = {} }) => Object.values(hooks).slice(0, 1).forEach(how));
          const run = async (done) =>
            assert.deepEqual(
              (await done).steps.filter(({ error }) => error),
              [],
            );
          const ours = (item) => /hook\.sh/.test(JSON.stringify(item));
          await {
            connect: () => run(install({ agents: [agent] })).then(() => [connected, seen].map((set) => set.add(file))),
            install: () => run(install({})),
            disconnect: () =>
              run(uninstall({ agents: [agent] })).then(() =>
                [true, false].map((is) => connected.delete(fileOf(id, is))),
              ),
            drop: () =>
              isSecond &&
              seen.has(file) &&
              run(uninstall({ profile: join(base, `work-${id}`) })).then(() => connected.delete(file)),
            join: () => change((list) => ((list[0]?.hooks ?? list).unshift(mine), theirs.push([file, mine.command]))),
            append: () =>
              change(
                (list) => (list.push(id === 'copilot' ? mine : { hooks: [mine] }), theirs.push([file, mine.command])),
              ),
            retime: () =>
              change((list) => list.flatMap((item) => item.hooks ?? item).forEach((hook) => (hook.timeout = 77))),
            double: () =>
              change((list) =>
                list.push(
                  ...list
                    .flatMap((item) => item.hooks ?? item)
                    .filter(ours)
                    .map((hook) => (id === 'copilot' ? hook : { hooks: [hook] })),
                ),
              ),
            erase: () =>
              change((list) => list.splice(0, Infinity, ...list.filter((item) => /mine/.test(JSON.stringify(item))))),
            forget: () =>
              ['journal.json', 'journal.copy.json'].map((name) =>
                rmSync(join(home, '.local/share/toastbell', name), { force: true }),
              ),
          }[verb]();
        }

        const expectHooks = (wanted) => {
          for (const id of IDS) {
            for (const file of [fileOf(id, false), fileOf(id, true)])
              assert.deepEqual(
                hookCounts(file),
                wanted.has(file) ? once(Object.keys(findAgent(id).events).length) : [],
                file,
              );
          }
          for (const [file, command] of theirs) assert.equal(read(file).split(command).length, 2, file);
        };
        enter(home);
        await install({});
        expectHooks(connected);
        await uninstall({});
        expectHooks(new Set());
      }),
      { seed, numRuns: 60 },
    );
  },
);
