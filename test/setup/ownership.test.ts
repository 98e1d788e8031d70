import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { findAgent } from '../../src/agents/list.ts';
import { defer, needs, snapshot, waitFor } from '../rig/index.ts';
import { endNotifier } from '../rig/notifier.ts';
import { edit, HOOK_FILES, hookCounts, makeUser, once, read, write } from './user.ts';

const eachOnce = (id) => once(Object.keys(findAgent(id).events).length);

describe('a home that holds other things', needs('linux'), () => {
  for (const files of [['bin/my-script'], ['runtime/jdk/release', 'assets/icon.png'], ['config.jsonc', 'events.log']]) {
    test(`${files.join(' and ')}: refused before any write, and left by uninstall`, async (t) => {
      const { toastbell, home } = makeUser(t);
      const env = { TOASTBELL_HOME: join(home, '.local') };
      for (const name of files) write(join(home, '.local', name), '{}');
      const before = snapshot(home);
      for (const args of [
        ['install'],
        ['install', '--dry-run'],
        ['send', 'a'],
        ['snooze', '1'],
        ['config', 'set', 'language', 'ko'],
      ]) {
        const { code, stderr } = await toastbell(args, { env });
        assert.equal(code, 1, args.join(' '));
        assert.match(stderr, /which toastbell did not make/);
      }
      for (const args of [['status'], ['log'], ['config', 'list'], ['doctor', '--fix']]) await toastbell(args, { env });
      assert.equal((await toastbell(['uninstall', '--purge'], { env })).code, 0);
      assert.deepEqual(snapshot(home), before);
    });
  }

  test("what the user puts beside toastbell's files stays, and a new install works", async (t) => {
    const { toastbell, toastbellHome, file } = makeUser(t);
    write(join(toastbellHome, 'notes.txt'), 'mine');
    await toastbell(['install']);
    const theirs = ['bin/my-script', 'runtime/jdk/release', 'assets/logo.png'].map((name) => join(toastbellHome, name));
    theirs.push(file('.gemini/extensions/toastbell/GEMINI.md'), join(toastbellHome, 'notes.txt'));
    for (const path of theirs) write(path, 'mine');
    for (const command of ['uninstall', 'install', 'uninstall']) assert.equal((await toastbell([command])).code, 0);
    assert.deepEqual(theirs.map(read), Array(5).fill('mine'));
    assert.deepEqual(readdirSync(join(toastbellHome, 'bin')), ['my-script']);
  });
});

describe('profiles and other names', needs('linux'), () => {
  test('each profile stays connected, and every command covers them all', async (t) => {
    const { toastbell, json, file, home, findings } = makeUser(t);
    const before = snapshot(home);
    const [work, workFile] = [file('.claude-work'), file('.claude-work/settings.json')];
    await toastbell(['install', 'claude']);
    await toastbell(['install'], { env: { CLAUDE_CONFIG_DIR: work } });
    await toastbell(['install']);
    assert.deepEqual([file('claude'), workFile].map(hookCounts), [eachOnce('claude'), eachOnce('claude')]);
    assert.deepEqual(
      (await json(['status'])).profiles.map(({ folder }) => folder),
      [file('.claude'), work],
    );

    const installed = read(workFile);
    edit(workFile, (settings) => (settings.disableAllHooks = true));
    assert.match((await findings('fault')).join(), /disableAllHooks is on in .*claude-work/);
    write(workFile, installed);
    await toastbell(['uninstall', '--profile', work]);
    await toastbell(['install'], { env: { CLAUDE_CONFIG_DIR: work } });
    assert.deepEqual([file('claude'), workFile].map(hookCounts), [eachOnce('claude'), []]);
    await toastbell(['install', 'claude'], { env: { CLAUDE_CONFIG_DIR: work } });
    await toastbell(['uninstall']);
    assert.deepEqual(snapshot(home), before);
  });

  test('a profile whose folder is gone is named, is not made again, and counts once it is back', async (t) => {
    const { toastbell, file, findings } = makeUser(t);
    const [work, away] = [file('.claude-work'), file('away')];
    await toastbell(['install', 'claude']);
    await toastbell(['install'], { env: { CLAUDE_CONFIG_DIR: work } });
    renameSync(work, away);
    await toastbell(['install']);
    assert.deepEqual([existsSync(work), await findings('fault')], [false, []]);
    assert.match((await findings('warning')).join(), /claude-work is gone/);
    renameSync(away, work);
    assert.match((await toastbell(['status'])).stdout, /claude-work/);

    rmSync(work, { recursive: true });
    assert.equal((await toastbell(['uninstall', '--profile', work])).code, 0);
    assert.doesNotMatch((await findings('warning')).join(), /is gone/);
  });

  test('the last line does not claim more than is so', async (t) => {
    const { toastbell } = makeUser(t);
    await toastbell(['install', 'claude']);
    assert.equal((await toastbell(['uninstall', 'codex'])).stdout.trim(), 'There was nothing to disconnect.');
    await toastbell(['uninstall', 'claude']);
    assert.match((await toastbell(['install'])).stdout, /Nothing changed, and no agent is connected/);
  });

  test('HOME behind a link is the same home, also once the link has gone', async (t) => {
    const { toastbell, root, home, as } = makeUser(t);
    const [before, link] = [snapshot(home), join(root, 'link')];
    symlinkSync(home, link);
    await toastbell(['install', 'all'], as(link));
    assert.match((await toastbell(['install'])).stdout, /nothing changed/);
    assert.match((await toastbell(['install'], as(link))).stdout, /nothing changed/);
    rmSync(link);
    await toastbell(['uninstall']);
    assert.deepEqual(snapshot(home), before);
  });

  for (const [name, carry] of Object.entries({
    copy: (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true }),
    move: renameSync,
  })) {
    test(`a ${name} of a home folder gets hooks of its own`, async (t) => {
      const { toastbell, root, home, as } = makeUser(t);
      const other = join(root, 'other');
      await toastbell(['install', 'all']);
      carry(home, other);
      mkdirSync(home, { recursive: true });
      const original = snapshot(home);
      assert.equal((await toastbell(['install'], as(other))).code, 0);
      for (const [id, path] of Object.entries(HOOK_FILES)) {
        assert.deepEqual(hookCounts(join(other, path)), eachOnce(id));
        assert.ok(!read(join(other, path)).includes(home), path);
      }
      await toastbell(['uninstall'], as(other));
      assert.deepEqual([snapshot(home), snapshot(other)], [original, {}]);
    });
  }

  test('a disconnected agent stays so, approvals connect nothing, and rules that stay are named', async (t) => {
    const { toastbell, connected, file } = makeUser(t);
    await toastbell(['install', 'gemini', 'codex']);
    await toastbell(['approvals', 'allow', 'npm test']);
    assert.match((await toastbell(['uninstall', '--agent', 'gemini'])).stdout, /rules stay in force.*allow "npm test"/);
    await toastbell(['approvals', 'mode', 'auto_edit']);
    await toastbell(['install']);
    assert.deepEqual([await connected(), existsSync(file('gemini'))], [['codex'], false]);
  });
});

describe('hooks that something has touched', needs('linux'), () => {
  test('a hook added to our group and a changed timeout stay, and ours is neither doubled nor left', async (t) => {
    const { toastbell, file, findings } = makeUser(t);
    await toastbell(['install', 'claude']);
    const theirs = { type: 'command', command: 'say done' };
    edit(file('claude'), ({ hooks }) => {
      hooks.Stop[0].hooks.unshift(theirs);
      hooks.SessionEnd[0].hooks[0].timeout = 30;
    });
    const edited = read(file('claude'));
    await toastbell(['install']);
    assert.equal(read(file('claude')), edited);

    edit(file('claude'), ({ hooks }) => hooks.SessionEnd.push(hooks.SessionEnd[0]));
    assert.match((await findings('fault')).join(), /remove toastbell's entry from hooks.SessionEnd/);
    await toastbell(['uninstall']);
    assert.deepEqual(JSON.parse(read(file('claude'))), { hooks: { Stop: [{ hooks: [theirs] }] } });
  });

  for (const spelling of ['~/PATH', '$HOME/PATH', '"$HOME/PATH"', '"${HOME}"/PATH']) {
    test(`a hook respelt as ${spelling} is not doubled, and uninstall names it`, async (t) => {
      const { toastbell, file, home, as, findings } = makeUser(t);
      await toastbell(['install', 'claude'], as(home));
      edit(file('claude'), ({ hooks }) => {
        const [hook] = hooks.Stop[0].hooks;
        hook.command = hook.command.replace(/'.*'/, () => spelling.replace('PATH', 'toastbell/bin/hook.sh'));
      });
      const edited = read(file('claude'));
      assert.deepEqual(await findings('fault', as(home)), []);
      await toastbell(['install'], as(home));
      assert.equal(read(file('claude')), edited);
      assert.match((await toastbell(['uninstall'], as(home))).stdout, /a command of yours in hooks.Stop still calls/);
    });
  }

  for (const lost of [['journal.json', 'journal.copy.json'], ['.']]) {
    test(`with ${lost.join(' and ')} lost, uninstall still removes every hook and rule`, async (t) => {
      const { toastbell, toastbellHome, file, home } = makeUser(t);
      assert.equal((await toastbell(['install', 'all'])).code, 0);
      assert.equal((await toastbell(['approvals', 'allow', 'npm test'])).code, 0);
      for (const name of lost) rmSync(join(toastbellHome, name), { recursive: true });
      assert.equal((await toastbell(['uninstall'])).code, 0);
      assert.deepEqual(
        Object.keys(HOOK_FILES).flatMap((id) => hookCounts(file(id))),
        [],
      );
      assert.deepEqual(
        Object.keys(snapshot(home)).filter((path) => path.includes('toastbell')),
        [],
      );
    });
  }

  test('three installs at once all count', async (t) => {
    const { toastbell, connected, home } = makeUser(t);
    for (let round = 0; round < 5; round++) {
      const runs = await Promise.all(['claude', 'codex', 'qwen'].map((id) => toastbell(['install', '--agent', id])));
      assert.deepEqual(
        [runs.map(({ code }) => code), await connected()],
        [
          [0, 0, 0],
          ['claude', 'codex', 'qwen'],
        ],
      );
      await toastbell(['uninstall']);
      assert.deepEqual(snapshot(home), {});
    }
  });

  test('two homes that share dotfiles share each hook, and each gets its own events once', async (t) => {
    const { toastbell, json, root, home, file, as, notifications } = makeUser(t);
    const other = join(root, "o'ther $home");
    defer(t, () => endNotifier(join(other, 'toastbell')));
    mkdirSync(other);
    for (const folder of ['.claude', '.gemini', '.codex', '.copilot', '.qwen']) {
      mkdirSync(file(folder));
      symlinkSync(file(folder), join(other, folder));
    }
    for (const user of [home, other]) await toastbell(['install', 'all'], as(user));
    for (const [index, id] of Object.keys(HOOK_FILES).entries()) {
      assert.deepEqual(hookCounts(file(id)), eachOnce(id), id);
      for (const user of [home, other]) assert.ok((await json(['test', 'done', '--agent', id], as(user))).words, id);
      await waitFor(() => notifications().length === 2 * (index + 1), 'one notification for each');
    }
    await toastbell(['uninstall']);
    for (const id of Object.keys(HOOK_FILES))
      assert.ok((await json(['test', 'done', '--agent', id], as(other))).words, id);
    assert.ok(!read(file('claude')).includes(`${home}/`));
    await toastbell(['uninstall'], as(other));
    assert.deepEqual(
      Object.keys(HOOK_FILES).flatMap((id) => hookCounts(file(id))),
      [],
    );
    assert.equal(existsSync(file('.gemini/extensions/toastbell')), false);
  });
});

describe('the first run', needs('linux'), () => {
  test('it connects what it finds, and the doctor names what is not connected', async (t) => {
    const { toastbell, fakeProgram, connected, file, findings } = makeUser(t);
    fakeProgram('claude');
    assert.match((await toastbell(['install'])).stdout, /Found Claude Code/);
    assert.deepEqual([await connected(), existsSync(file('.gemini'))], [['claude'], false]);
    assert.match((await toastbell(['test'])).stdout, /Claude Code needs approval/);
    fakeProgram('codex');
    assert.match((await findings('warning')).join(), /Codex is here too/);
    await toastbell(['uninstall', 'claude']);
    assert.deepEqual(await findings('fault'), ['No agent is connected.']);
  });

  test('--agent names the set instead', async (t) => {
    const { toastbell, fakeProgram, connected } = makeUser(t);
    fakeProgram('claude');
    await toastbell(['install', '--agent', 'codex']);
    assert.deepEqual(await connected(), ['codex']);
  });
});
