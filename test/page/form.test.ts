import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseSetting } from '../../src/config/input.ts';
import { defaults, settingKeys, settings } from '../../src/config/schema.ts';
import { english } from '../../src/page/browser/english.ts';
import { korean } from '../../src/page/browser/korean.ts';
import { listFields } from '../../src/page/fields.ts';

const fields = listFields(defaults);

for (const [language, texts] of Object.entries({ english, korean })) {
  test(`every setting and choice has its words in browser/${language}.ts`, () => {
    assert.deepEqual(
      settingKeys.filter((key) => !texts.settings[key]?.[0] || (texts.help && !texts.help[key])),
      [],
    );
    assert.deepEqual(
      fields.flatMap(({ choices }) => choices).filter((choice) => !texts.choices[choice]),
      [],
    );
  });
}

test('browser/korean.ts says what each typed setting takes', () => {
  const typed = fields.filter(({ control, takesOthers }) => control !== 'switch' && takesOthers);
  assert.deepEqual(
    typed.map(({ key }) => key).filter((key) => !korean.takes[key]),
    [],
  );
});

test('the form offers only values that can be saved, and shows each default as it would be typed', () => {
  for (const { key, choices, value } of fields) {
    assert.deepEqual(parseSetting(key, value), { [key]: defaults[key] });
    for (const choice of choices) assert.deepEqual(parseSetting(key, choice), { [key]: choice });
  }
});

test('controls follow the schema', () => {
  const field = (key) => fields.find((one) => one.key === key);
  assert.deepEqual(
    ['events.done', 'language', 'push.afterSeconds', 'quiet.projects', 'push.proxy'].map((key) => field(key).control),
    ['switch', 'choice', 'text', 'text', 'secret'],
  );
});

test('no secret is in the form', () => {
  const secrets = settingKeys.filter((key) => settings[key].isSecret).map((key) => [key, 'hunter2']);
  const form = JSON.stringify(listFields({ ...defaults, ...Object.fromEntries(secrets) }));
  assert.ok(secrets.some(([key]) => key === 'push.slack.url') && form.includes('push.slack.url'));
  assert.doesNotMatch(form, /hunter2/);
});
