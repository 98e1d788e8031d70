import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { BEAT_MS } from '../../src/transport/link/protocol.ts';
import { bash, notificationWith, press, startStandInClaude } from '../rig/answering.ts';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';
import { startLink } from '../rig/link.ts';
import { startPushServer } from '../rig/push-server.ts';
import { startSshServer } from '../rig/ssh.ts';
import { startTmux } from '../rig/tmux.ts';

test('a link through OpenSSH', needs('ssh', 'tmux'), async (t) => {
  const [near, far] = [makeSandbox(t), makeSandbox(t)];
  const tab = (await startTmux(t, far.env)).open('cat');
  const [socket, pane] = [tab.format('socket_path'), tab.format('pane_id')];
  await far.run('tmux', ['-S', socket, 'split-window', '-t', pane, 'cat']);
  const claude = await startStandInClaude(far, { env: { TMUX: `${socket},${tab.format('pid')},0`, TMUX_PANE: pane } });
  const ssh = await startSshServer(far);
  const link = startLink(near, ssh.command, '');
  await link.says(/Authorised use only[^]*Linked to devbox/);

  const row = async () => JSON.parse((await near.toastbell(['sessions', '--json'])).stdout)[0];
  const played = () => [near, far].map((side) => side.calls('paplay').length);
  const showing = () => [near, far].map((side) => side.server.showing().map(({ body }) => body.split('\n')[0]));
  const logs = async () => (await near.toastbell(['log'])).stdout + (await far.toastbell(['log'])).stdout;
  const links = () => link.output().split('Linked to').length;
  const shows = (here, there) =>
    waitFor(
      () => JSON.stringify(showing()) === JSON.stringify([here, there]),
      () => `${JSON.stringify([here, there])}, not ${JSON.stringify(showing())}\n${link.output()}`,
    );

  /** `play` makes a request. It must then be shown here, and be answerable. `sounds` are here and there. */
  const step = (name, sounds, play) =>
    t.test(name, async () => {
      const before = played();
      const request = await play();
      const shown = await notificationWith(near, 'Allow');
      assert.equal(shown.title, 'shop @ devbox · Claude Code needs approval');
      press(near, shown, 'Allow');
      assert.deepEqual(await request.decision(), { behavior: 'allow' });
      await shows([], []);
      await waitFor(() => played().every((count, side) => count >= before[side] + sounds[side]), 'the sounds');
      assert.deepEqual(
        played().map((count, side) => count - before[side]),
        sounds,
        await logs(),
      );
    });
  async function askAndSee(command, options = {}) {
    const request = claude.ask(bash(command), options);
    await notificationWith(near, 'Allow');
    await shows([`Run: ${command}`], []);
    return request;
  }

  await step('a far request is answered from here, and sounds once though its hook is late', [1, 0], async () => {
    claude.setStatus('waiting');
    await waitFor(() => near.calls('paplay').length === 1, 'the sound for the dialog alone');
    return askAndSee('npm test', { showsDialog: false });
  });

  await step('a request outlasts a cut, and is shown once more in silence', [1, 0], async () => {
    const request = await askAndSee('npm run build');
    const before = near.notifications().length;
    await ssh.cut();
    await shows([], ['Run: npm run build']);
    assert.equal((await row()).isOutOfReach, true);
    await ssh.mend();
    await notificationWith(near, 'Allow');
    assert.equal(near.notifications().length, before + 1);
    assert.equal((await row()).isOutOfReach, false);
    return request;
  });

  await step('during a cut the far side tells the user itself, and holds no hook', [0, 2], async () => {
    await ssh.cut();
    await waitFor(async () => (await row()).isOutOfReach, 'the cut');
    const answeredThere = claude.ask(bash('ls'));
    await shows([], ['Run: ls']);
    claude.answerInTerminal();
    assert.equal(await answeredThere.decision(), undefined);
    await shows([], []);
    const request = claude.ask(bash('make'));
    await shows([], ['Run: make']);
    await ssh.mend();
    await shows(['Run: make'], ['Run: make']);
    return request;
  });

  const phone = await startPushServer(t);
  await step('a request that is sent into a dead connection loses neither sound nor push', [0, 1], async () => {
    for (const side of [near, far]) {
      await side.toastbell(['config', 'set', 'push.webhook.url', `${phone.origin}/hook/wait`]);
      await side.toastbell(['config', 'set', 'push.afterSeconds', '0']);
    }
    // The far side hears with the next beat that this one pushes.
    await sleep(BEAT_MS);
    ssh.freeze();
    claude.setStatus('waiting');
    await sleep(2000);
    const request = claude.ask(bash('make all'), { showsDialog: false });
    await link.says(/it has stopped answering/);
    await shows(['Run: make all'], ['Run: make all']);
    return request;
  });
  await waitFor(() => phone.arrived.length, 'the push');
  assert.equal(phone.arrived.length, 1, await logs());

  await step("a request outlasts the near notifier's restart", [1, 0], async () => {
    const [request, before] = [await askAndSee('make docs'), links()];
    await near.endNotifier();
    await waitFor(() => links() > before, 'the link');
    await waitFor(() => near.server.showing().every(near.server.isHeard), 'the dead buttons to go');
    return request;
  });

  await t.test("a request outlasts the far notifier's restart, and going there selects its pane", async () => {
    const sounds = played();
    const [request, before] = [await askAndSee('make clean'), links()];
    await far.endNotifier();
    await waitFor(() => links() > before, 'the link');
    assert.equal((await notificationWith(near, 'Allow')).body, 'Run: make clean');
    assert.ok(request.isWaiting());
    await waitFor(() => played()[0] > sounds[0], 'the sound');
    assert.deepEqual(played(), [sounds[0] + 1, sounds[1]], await logs());

    assert.notEqual(tab.format('pane_id'), pane);
    await near.toastbell(['focus', 'shop']);
    await waitFor(() => tab.format('pane_id') === pane, 'the far pane');
  });

  await t.test('what the far side showed by itself goes when the next alert is handed over', async () => {
    claude.answerInTerminal();
    await shows([], []);
    await ssh.cut();
    await waitFor(async () => (await row()).isOutOfReach, 'the cut');
    claude.ask(bash('make dist'));
    await shows([], ['Run: make dist']);
    await ssh.mend();
    await shows(['Run: make dist'], ['Run: make dist']);
    claude.setStatus('idle');
    await claude.hook('Stop', { last_assistant_message: 'All clean' });
    await shows(['All clean'], []);
  });
});
