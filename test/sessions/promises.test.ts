// An agent lives through random turns, while its background hooks are delayed, shuffled, repeated and dropped.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { seed } from '../rig/seed.ts';
import { startReplay } from './replay.ts';

const delivery = fc.record({
  delay: fc.constantFrom(0, 0, 30, 300, 900, 2500),
  copies: fc.constantFrom(1, 1, 1, 2, 0),
});
const call = fc.record({
  key: fc.constantFrom('x', 'y'),
  fate: fc.constantFrom('yes', 'yes', 'no', 'allowed by a hook', 'never asked'),
  waitMs: fc.constantFrom(4000, 9000, 70_000, 130_000),
  runMs: fc.constantFrom(10, 2000, 70_000),
  asked: delivery,
  ended: delivery,
});
const turn = fc.record({
  calls: fc.array(call, { maxLength: 4 }),
  end: fc.constantFrom('done', 'done', 'sent on', 'failed', 'Esc'),
});

/** What the agent shows and sends at each time, and the true spans in which the user is needed. */
function live(turns, isObservable) {
  const [steps, waits] = [[], []];
  let [now, ids] = [0, 0];
  const show = (state) => steps.push({ at: now, state });
  for (const [index, { calls, end }] of turns.entries()) {
    const send = (kind, more = {}, { delay = 0, copies = 1 } = {}) => {
      // An agent that shows nothing has only its events: they carry its time, and none can be made up for.
      const event = {
        id: `e${ids++}`,
        kind,
        turnId: `t${index}`,
        ...more,
        ...(!isObservable && { sentAt: now, endsWithEvent: true }),
      };
      for (let copy = 0; copy < Math.max(copies, isObservable ? 0 : 1); copy++)
        steps.push({ at: now + delay + copy * 700, event });
    };
    const answer = { detail: { action: 'say', text: `turn ${index}` } };
    show('working');
    send('prompt');
    for (const { key, fate, waitMs, runMs, asked, ended } of calls) {
      now += 1500;
      const isAsked = fate === 'yes' || fate === 'no';
      if (isAsked || (fate === 'allowed by a hook' && isObservable))
        send('approval', { requestKey: key, detail: { action: 'run', text: key } }, asked);
      if (isAsked) {
        show('waiting');
        waits.push({ from: now, to: (now += waitMs), isRequest: true });
        show('working');
      }
      now += isObservable ? runMs : 10;
      if (fate !== 'no' || !isObservable) send('progress', { requestKey: key }, ended);
    }
    now += 1500;
    if (end === 'sent on' && isObservable) {
      send('done', { detail: { action: 'say', text: 'not yet' } });
      now += 15_000;
    }
    if (end !== 'Esc') send(end === 'failed' ? end : 'done', answer);
    else if (!isObservable) send('interrupt');
    if (end !== 'Esc') waits.push({ from: now, to: now + 20_000 });
    now += 50;
    show('idle');
    now += 19_950;
  }
  return { steps: steps.toSorted((a, b) => a.at - b.at), waits, endsAt: now };
}

for (const isObservable of [true, false]) {
  test(`each wait sounds once, and nothing else does, where the agent shows ${isObservable ? 'its state' : 'nothing'}`, async () => {
    const property = fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 3 }), async (turns) => {
      const { steps, waits, endsAt } = live(turns, isObservable);
      const { until, observe, loop, effects } = startReplay({ 'push.webhook.url': 'http://127.0.0.1/' });
      const place = {
        agent: { id: 'it', name: 'It' },
        sessionId: 'a',
        cwd: '/a',
        project: 'a',
        origin: { env: {}, pid: 1 },
      };
      for (const { at, state, event } of steps) {
        await until(at);
        if (event) await loop.dispatch({ ...place, ...event });
        else if (isObservable) await observe('it:a', (now) => ({ state, stateMs: now - at }), true);
      }
      await until(endsAt - 1);

      // With only events to go by, toastbell is as late as they are.
      const lag = isObservable ? 0 : 2500;
      const sounds = effects.filter(({ withSound, waitedMs }) => withSound && waitedMs === undefined);
      assert.deepEqual(
        sounds.map(({ at, alert }) =>
          waits.findLastIndex(
            ({ from, isRequest }) => from <= at && at <= from + 3500 && !isRequest === (alert.kind !== 'approval'),
          ),
        ),
        waits.map((_, index) => index),
        'promises 2 and 3: one sound for each wait, and no other',
      );
      for (const [index, { at, type, alert }] of effects.entries()) {
        if (alert?.kind !== 'approval') continue;
        const wait = waits.findLast(({ from, to, isRequest }) => isRequest && from <= at && at <= to + lag);
        assert.ok(wait, `a ${type} at ${at} tells of no open request`);
        const next = effects.slice(index + 1).find((later) => later.type === 'withdraw' || later.type === 'show');
        assert.ok(next && next.at <= wait.to + lag + 100, `the ${type} at ${at} outlives its request`);
      }
    });
    await fc.assert(property, { seed, numRuns: 300 });
  });
}
