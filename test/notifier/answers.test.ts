// Claude Code's requests, answered through the notifier's own loop on a made-up clock.
import { settleButtons } from '../../src/sessions/requests.ts';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { claude } from '../../src/agents/claude/index.ts';
import { takeIn } from '../../src/notifier/intake.ts';
import { startService } from '../../src/notifier/service.ts';
import { openRequests } from '../../src/sessions/session.ts';
import { dataFile, needs, suiteScope, tempFolder } from '../rig/index.ts';
import { startReplay } from '../sessions/replay.ts';
import { seed } from '../rig/seed.ts';

process.env.TOASTBELL_HOME = tempFolder(suiteScope());
const ORIGIN = { env: {} };
const settled = () => new Promise(setImmediate);

/** One notifier's life. `printed` gets what each waiting hook would print, by the hook's id. */
function notifier(settings = {}, printed = new Map()) {
  let replay;
  const service = startService((answers, onChange, _handOver, onDecided) => {
    return (replay = startReplay(settings, { canAnswer: answers.canAnswer.bind(answers), onChange, onDecided }));
  });
  const open = new Map();
  const session = () => service.loop.board.sessions[0];
  const show = (state, more = {}, isSeen = true) => replay.observe('claude:s', () => ({ state, ...more }), isSeen);
  return {
    ...service,
    printed,
    open,
    show,
    wait: (ms) => replay.until(replay.world.now + ms),
    async ask(id, tool_name, tool_input, more = {}) {
      const payload = {
        session_id: 's',
        cwd: '/shop',
        hook_event_name: 'PermissionRequest',
        tool_name,
        tool_input,
        ...more,
      };
      await show('waiting');
      await service.loop.dispatch(
        takeIn({ agent: 'claude', event: '', id, payload: Buffer.from(JSON.stringify(payload)) }, ORIGIN),
      );
      const asked = claude.answer.ofHook(payload, ORIGIN);
      const close = () => open.has(id) && queueMicrotask(open.get(id), open.delete(id));
      const send = ({ output }) =>
        output && open.has(id) && (printed.set(id, output.hookSpecificOutput.decision), close());
      if (asked) service.hooks.add(id, asked, { send, close, onClose: (listener) => open.set(id, listener) });
      await settled();
      await this.wait(700);
    },
    buttons: (surface = 'page', index = 0) => {
      const request = session() && openRequests(session())[index];
      return request ? service.answers.buttons(session(), request, surface, settings['privacy.details'] ?? true) : [];
    },
    end: () => [...open.values()].forEach((listener) => listener()),
  };
}

const choices = (buttons) => buttons.map(({ choice, label }) => label ?? choice).join(' ');
const tokenOf = (buttons, wanted) => buttons.find(({ choice, label }) => (label ?? choice) === wanted).token;

describe('where Allow appears', () => {
  const question = (more = {}) => ({
    questions: [{ question: 'Which?', options: [{ label: 'A' }, { label: 'B' }], ...more }],
  });
  for (const [expected, tool, input, settings] of [
    ['allow deny review', 'Bash', { command: 'npm test', description: 'Test' }],
    ['deny review', 'Bash', { command: `echo ${'word '.repeat(30)}end` }],
    ['deny review', 'Bash', { command: 'PGPASSWORD=Wint3rGreen psql' }],
    ['deny review', 'Bash', { command: 'ls\nreboot' }],
    ['deny review', 'Bash', { command: 'ls', dangerouslyDisableSandbox: true }],
    ['deny review', 'Write', { file_path: '/shop/a', content: 'b' }],
    ['deny review', 'mcp__db__query', { sql: 'drop table a' }],
    ['review', 'Bash', { command: 'npm test' }, { 'privacy.details': false }],
    ['', 'Bash', { command: 'npm test' }, { 'answer.enabled': false }],
    ['A B review', 'AskUserQuestion', question()],
    ['review', 'AskUserQuestion', question({ multiSelect: true })],
  ]) {
    test(`${tool} ${JSON.stringify({ ...input, ...settings }).slice(0, 70)}: ${expected || 'nothing'}`, async () => {
      const life = notifier(settings);
      await life.ask('1', tool, input);
      assert.equal(choices(life.buttons('notification')), expected);
      life.end();
    });
  }

  test("not for a command that runs in another folder than the session's", async () => {
    const life = notifier();
    const offered = [];
    for (const [id, cwd] of ['/shop', '/shop/build', '/shop'].entries()) {
      await life.ask(`${id}`, 'Bash', { command: 'rm -rf *' }, { cwd });
      offered.push(choices(life.buttons('notification')));
      await life.show('working');
    }
    assert.deepEqual(offered, ['allow deny review', 'deny review', 'allow deny review']);
  });

  test("not beside another request, for a subagent's, or once the terminal has closed", async () => {
    const life = notifier();
    await life.ask('1', 'Bash', { command: 'ls' }, { agent_id: 'a' });
    await life.ask('2', 'Bash', { command: 'pwd' });
    assert.deepEqual(
      [choices(life.buttons('notification', 0)), choices(life.buttons('notification', 1))],
      ['', 'review'],
    );
    await life.show('waiting', { isTerminalClosed: true });
    assert.deepEqual([life.buttons('page', 1), life.open.size], [[], 0]);
  });

  test('a masked part must be revealed first, and only the page offers a rule', async () => {
    const life = notifier();
    const rules = [{ toolName: 'Bash', ruleContent: 'psql *' }];
    const rule = { type: 'addRules', rules, behavior: 'allow', destination: 'localSettings' };
    await life.ask(
      '1',
      'Bash',
      { command: 'PGPASSWORD=Wint3rGreen psql' },
      { permission_suggestions: [{ type: 'setMode' }, rule] },
    );
    const review = (surface, isRevealed) => life.answers.review(tokenOf(life.buttons(surface), 'review'), isRevealed);
    assert.deepEqual(
      [review('page', false).parts[0].text, choices(review('page', false).buttons)],
      ['PGPASSWORD=••• psql', 'deny'],
    );
    assert.equal(choices(review('watch', true).buttons), 'allow deny');
    const revealed = review('page', true);
    assert.equal(revealed.rule, 'Bash(psql *) → .claude/settings.local.json');
    await life.answers.press({ token: tokenOf(revealed.buttons, 'always') });
    assert.deepEqual(life.printed.get('1'), { behavior: 'allow', updatedPermissions: [rule] });
  });
});

test('an option that is shown with escapes reaches the agent as it was asked', async () => {
  const life = notifier();
  const label = '⚠\ufe0f Drop it';
  await life.ask('1', 'AskUserQuestion', { questions: [{ question: 'Which?', options: [{ label }] }] });
  const { questions, buttons } = life.answers.review(tokenOf(life.buttons('page'), 'review'), false);
  await life.answers.press({ token: tokenOf(buttons, 'reply'), replies: [[questions[0].options[0].label]] });
  assert.deepEqual(life.printed.get('1').updatedInput.answers, { 'Which?': label });
});

test('a request whose way to answer has just gone is not shown again without buttons', () => {
  const request = { isAnswerable: true };
  const at = (now, canAnswer) => (settleButtons(request, canAnswer, now), request.isAnswerable);
  assert.deepEqual(
    [at(0, false), at(900, false), at(1100, false), at(1200, false), at(1300, true)],
    [true, true, false, false, true],
  );
});

test('a token works once, and not just as its notification appears', async () => {
  const { answers, ...life } = notifier();
  await life.ask('1', 'Bash', { command: 'ls' });
  const buttons = life.buttons('notification');
  const press = (choice) => answers.press({ token: tokenOf(buttons, choice), words: 'No.' });
  assert.equal(await press('deny'), 'early');
  await life.wait(600);
  assert.deepEqual(await Promise.all([press('deny'), press('allow'), press('deny')]), ['sent', 'stale', 'stale']);
  assert.deepEqual([...life.printed], [['1', { behavior: 'deny', message: 'No.' }]]);
});

test('the hook prints what the real Claude Code took', needs('data'), () => {
  for (const [name, answer] of [
    ['allow', { choice: 'allow' }],
    ['always-allow', { choice: 'always' }],
    ['plan', { choice: 'allow' }],
    ['question', { choice: 'reply', replies: [['DuckDB, typed by me'], ['Cache', 'Search']] }],
  ]) {
    const { stdin, stdout } = JSON.parse(readFileSync(dataFile('answering', `claude-${name}.json`), 'utf8'));
    assert.deepEqual(claude.answer.ofHook(stdin, ORIGIN).output(answer), stdout, name);
  }
});

test('no order of presses, terminal answers and restarts approves anything but what was shown', async () => {
  const move = fc.tuple(
    fc.constantFrom(
      'ask',
      'ask',
      'look',
      'look',
      'press',
      'press',
      'press',
      'terminal',
      'terminal unseen',
      'restart',
      'wait',
    ),
    fc.nat(20),
  );
  let approvals = 0;
  const property = fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 40, size: 'max' }), async (moves) => {
    const [printed, shown, pressed] = [new Map(), [], new Map()];
    let [life, dialog, ids] = [notifier({}, printed), undefined, 0];
    for (const [verb, number] of moves) {
      if (verb === 'ask' && !dialog) {
        await life.show('working');
        // Most requests read alike.
        await life.ask((dialog = `${ids++}`), 'Bash', { command: `make ${number % 2}` });
      } else if (verb === 'look' && dialog) {
        const buttons = life.buttons(['notification', 'page', 'watch'][number % 3]);
        shown.push(...buttons.filter(({ choice }) => choice !== 'review').map((button) => ({ ...button, id: dialog })));
      } else if (verb === 'press' && shown.length) {
        const { token, choice, id } = shown.at(-1 - (number % Math.min(shown.length, 6)));
        if ((await life.answers.press({ token })) !== 'sent') continue;
        assert.deepEqual([id, pressed.has(id)], [dialog, false], 'only the open request takes an answer, and only one');
        pressed.set(id, choice);
        dialog = undefined;
        await life.show('working');
      } else if (verb.startsWith('terminal')) {
        dialog = undefined;
        await life.show('working', {}, verb === 'terminal');
      } else if (verb === 'restart') {
        life.open.clear();
        life = notifier({}, printed);
      } else await life.wait(number * 300);
    }
    life.end();
    assert.deepEqual(new Map([...printed].map(([id, { behavior }]) => [id, behavior])), pressed);
    approvals += printed.size;
  });
  await fc.assert(property, { seed, numRuns: 150 });
  assert.ok(approvals > 10, `only ${approvals} presses counted`);
});
