import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { conclusion } from '../../src/message/conclusion.ts';
import { seed } from '../rig/seed.ts';

test("Gemini's captured answers", () => {
  const folder = new URL('../payloads/gemini/', import.meta.url);
  const answers = readdirSync(folder)
    .filter((name) => name.startsWith('after-agent-'))
    .map((name) => JSON.parse(readFileSync(new URL(name, folder), 'utf8')).prompt_response);
  const conclusions = answers.map(conclusion);
  for (const expected of [
    '테스트 12개가 모두 통과했습니다 🎉 👩‍💻 배포할까요?',
    'All 12 tests pass. Should I also update the changelog?',
    'I will install the packages first. Done.',
    'Done. The tests pass.',
  ]) {
    assert.ok(conclusions.includes(expected), expected);
  }
});

const RESULT = 'The cart total now includes tax.';
const cases = {
  'no answer': [' \n', ''],
  'earlier steps are left out': [`I will read the file.\r\nI will edit it.\r\n${RESULT}`, RESULT],
  'a wrapped sentence stays whole': ['The cart total now\nincludes tax.', RESULT],
  'a short last line keeps its context': [`${RESULT}\n\nAll done!`, `${RESULT} All done!`],
  'a short last line after a list': ['Changed:\n- cart\n- tax\n\nDone.', 'Changed: cart; tax. Done.'],
  'a closing pleasantry': [`${RESULT}\n\n---\n\nLet me know if you need more. Happy coding!`, RESULT],
  'a pleasantry in the same line': [`${RESULT} Is there anything else I can do?`, RESULT],
  'nothing but a pleasantry': ['Let me know if it works.', 'Let me know if it works.'],
  'a real question': [`${RESULT}\n\nLet me know which rate you want.`, 'Let me know which rate you want.'],
  'a list': [
    'I changed:\n\n1. **`a.ts`**: tax\n   - and [docs](https://example.com)',
    'I changed: a.ts: tax; and docs',
  ],
  'a task list under a heading': ['## Status\n- [x] Built.\n- [x] Tested.', 'Status: Built. Tested.'],
  'a line break in a cell': ['| File | Change |\n|---|---|\n| a.ts | one<br>two |', 'a.ts: one two'],
  'a task that is not done': ['- [x] Build\n- [ ] Deploy', 'Build; ☐ Deploy'],
  'a Korean pleasantry': [`${RESULT}\n\n추가로 필요한 작업이나 궁금한 점이 있으시면 언제든 말씀해 주세요!`, RESULT],
  'a column of secrets': ['| User | Password |\n|---|---|\n| admin1 | `hunter22` |', 'admin1: •••'],
  'a table': [
    'Results:\n\n| Suite | Result |\n|---|---|\n| cart | ok |\n| tax | 1 failed |',
    'Results: cart: ok; tax: 1 failed',
  ],
  'a code block': ['Start it with:\n\n```sh\nnpm run dev\n```', 'Start it with: npm run dev'],
  'a quotation': [`> **Note:** ${RESULT}`, `Note: ${RESULT}`],
  'an escape': ['Renamed my\\_name, *really* ~~not~~.', 'Renamed my_name, really not.'],
  'code in a line': ['Wrapped it in `<div>` with `**kwargs`.', 'Wrapped it in <div> with **kwargs.'],
  'a tail that starts inside code': [`\`\`\`\n${'x = 1\n'.repeat(2000)}\`\`\`\n\n**${RESULT}**`, RESULT],
  'the last whole sentences': [`${'Word '.repeat(40)}end. ${RESULT} See e.g. Cart.`, `${RESULT} See e.g. Cart.`],
  'Japanese sentences': [`${'あ'.repeat(190)}。${'い'.repeat(30)}。`, `${'い'.repeat(30)}。`],
  'one long sentence': ['word '.repeat(100), `${'word '.repeat(40).trim()}…`],
};
for (const [name, [markdown, expected]] of Object.entries(cases)) {
  test(name, () => assert.equal(conclusion(markdown), expected));
}

test('what only looks like Markdown stays as written', () => {
  for (const text of [
    'Renamed max_retry_count in __init__.py',
    'It is a * b * c, or 2*3*4',
    'Matched src/*.ts and lib/*.ts and src/**/*.js',
    'Saved C:\\Users\\me\\.gemini\\_old\\[1].txt and \\\\server\\share',
    'Returns Array<string> if a < b && c > d',
    'Took ~5 s in ~/a, not 3~4 s',
  ]) {
    assert.equal(conclusion(text), text);
  }
});

test('any answer gives one well-formed line of at most 200 characters', () => {
  const unit = fc.constantFrom(...'*_`[]()<>|#-~\\\n\n  .a한\x1b', '```\n', '- ', '> ', '1. ', '👩‍💻', 'Done. ', '|-|\n');
  let withWords = 0;
  const property = fc.property(fc.string({ unit, maxLength: 30 }), fc.constantFrom(1, 30, 5000), (piece, count) => {
    const text = conclusion(piece.repeat(count));
    assert.ok(text.length <= 200 && text.isWellFormed() && !/[\n\x1b]/.test(text), text);
    if (text) withWords++;
  });
  fc.assert(property, { seed, numRuns: 400 });
  assert.ok(withWords > 200, `only ${withWords} answers gave any words`);
});

test('a very wide table is read only as far as it can be shown', () => {
  const row = (cell) => `|${`${cell}|`.repeat(200)}\n`;
  assert.equal(conclusion(row('h') + row('-') + row('x')), `${'x: '.repeat(12)}…`);
});
