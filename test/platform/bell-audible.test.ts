import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bellIsMuted } from '../../src/platform/windows/bell-audible.ts';
import { scratch } from '../setup/engine/scratch.ts';

const terminal = (profiles) => ({ name: 'Terminal', settingsFile: scratch(JSON.stringify({ profiles })).file });
const isMutedBy = (defaults) => bellIsMuted([terminal({ defaults })], '{a}');

test('a style without "audible" is muted', () => {
  for (const bellStyle of ['none', false, 'visual', ['taskbar']]) assert.equal(isMutedBy({ bellStyle }), true);
  for (const bellStyle of [undefined, 'all', true, ['audible'], 'unknown'])
    assert.equal(isMutedBy({ bellStyle }), false);
});

test('a missing sound is muted', () => {
  assert.equal(isMutedBy({ bellSound: 'gone.wav' }), true);
  assert.equal(isMutedBy({ bellSound: '%TOASTBELL_HOME%/gone.wav' }), true);
  for (const bellSound of [null, [], ['gone.wav', 'settings.json'], '%NO_SUCH_NAME%/a.wav', 'ms-appx:///a.wav']) {
    assert.equal(isMutedBy({ bellSound }), false);
  }
});

test("the profile's own style beats the default", () => {
  const terminals = [terminal({ defaults: { bellStyle: 'none' }, list: [{ guid: '{A}', bellStyle: 'all' }] })];
  assert.equal(bellIsMuted(terminals, '{a}'), false);
  assert.equal(bellIsMuted(terminals, '{b}'), true);
  assert.equal(bellIsMuted(terminals, undefined), false);
});

test('when unsure, the bell is not muted', () => {
  const muted = terminal([{ guid: '{a}', bellStyle: 'none' }]);
  assert.equal(bellIsMuted([muted, terminal([])], '{a}'), true);
  assert.equal(bellIsMuted([muted, terminal([{ guid: '{a}' }])], '{a}'), false);
  assert.equal(bellIsMuted([muted, { settingsFile: scratch('{').file }], '{a}'), false);
  assert.equal(bellIsMuted([], '{a}'), false);
});
