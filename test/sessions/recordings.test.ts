// Runs of the real agents, saved by `RECORD=1 npm run test:agents`, through the notifier's own loop.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { judge, noFaults, type Shown } from '../real-agents/ledger.ts';
import { readLines } from '../real-agents/recording.ts';
import { repoFile } from '../rig/paths.ts';
import { replayTrace } from './replay.ts';

const folder = repoFile('test/recordings');
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jsonl'));
assert.ok(files.length > 0, 'There are no recordings.');

for (const file of files) {
  test(file, async () => {
    const [{ settings, expected, endedAt }, ...entries] = readLines(join(folder, file));
    const effects = await replayTrace(entries, settings, endedAt - entries.at(-1).at);
    const [shown, up] = [[] as Shown[], new Map<string, Shown>()];
    for (const { type, session, words, at: elapsed } of effects.filter((effect) => effect.type !== 'hold')) {
      const at = entries[0].at + elapsed;
      const earlier = type === 'push' ? undefined : up.get(session.id);
      if (earlier) earlier[type === 'withdraw' ? 'withdrawnAt' : 'replacedAt'] = at;
      if (type === 'withdraw') {
        up.delete(session.id);
        continue;
      }
      const body = [words.body, words.footer].filter(Boolean).join('\n');
      shown.push({ at, title: words.title, body, isPush: type === 'push' });
      if (type !== 'push') up.set(session.id, shown.at(-1)!);
    }
    assert.deepEqual(judge(expected, shown, effects.filter(({ withSound }) => withSound).length), noFaults());
  });
}

test('the ledger counts each kind of fault', () => {
  const expected = ['a', 'b', 'c'].map((title) => ({ title, from: 10, overAt: 100 }));
  const shown = [
    { at: 5, title: 'a', body: 'early', withdrawnAt: 6 },
    { at: 20, title: 'b', body: 'first', replacedAt: 30 },
    { at: 30, title: 'b', body: 'second', withdrawnAt: 110 },
    { at: 40, title: 'c', body: 'stays' },
  ];
  const faults = { missed: ['a: '], false: ['a: early'], doubled: ['b: second', 'a sound'], stale: ['c: stays'] };
  assert.deepEqual(judge(expected, shown, 5), faults);
});
