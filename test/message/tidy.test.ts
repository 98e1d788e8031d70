import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tidyDetail } from '../../src/message/tidy.ts';

const TOKEN = `ghp_${'A1b2C3d4'.repeat(5)}`;
const shown = (action, text) => tidyDetail({ action, text }).text;

test('the shown end of a long text is masked', () => {
  const filler = 'All is well. '.repeat(200_000);
  assert.match(shown('run', `echo ${TOKEN} ${filler}`), /^echo ••• All is well\..*… \(\+1\)$/);
  assert.equal(shown('answer', `${filler}\n\nThe one that I made is ${TOKEN} now.`), 'The one that I made is ••• now.');
});

test('no part of a secret shows where white space or a mask brings the cut into view', () => {
  for (let length = 2 ** 16 - 60; length <= 2 ** 16 - 20; length++) {
    assert.equal(shown('run', `echo${' '.repeat(length + 15)}${TOKEN} > a`), 'echo ••• > a');
    assert.equal(
      shown('answer', `Use ${TOKEN} or password=${'A'.repeat(length)} now.`),
      'Use ••• or password=••• now.',
    );
  }
});
