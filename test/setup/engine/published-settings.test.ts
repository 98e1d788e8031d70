import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { parseSettings } from '../../../src/settings-files/parse.ts';
import { readSettings } from '../../../src/settings-files/settings-file.ts';
import { dataFile } from '../../rig/index.ts';
import { agentStep, geminiWanted, install, plan, read, scratch, terminalStep, uninstall } from './scratch.ts';

const data = dataFile();
const skip = !existsSync(data) && 'the published settings files are not beside the repository';

const owners = {
  'terminal-settings': {
    dialect: 'terminal',
    schema: 'profiles.schema.json',
    step: terminalStep,
    check: (settings) => assert.equal(settings.profiles.defaults.bellStyle, 'all'),
  },
  'gemini-settings': {
    dialect: 'comments',
    schema: 'gemini-settings.schema.json',
    step: (file) => agentStep(file, geminiWanted()),
    check: (settings) => assert.match(settings.hooks.AfterAgent.at(-1).hooks[0].command, / ring AfterAgent /),
  },
};

for (const [folder, { dialect, schema, step, check }] of Object.entries(owners)) {
  test(folder, { skip }, async (t) => {
    const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false, unicodeRegExp: false });
    const validate = ajv.compile(JSON.parse(read(join(data, 'schemas', schema))));
    const complaints = (file) =>
      validate(readSettings(file, dialect))
        ? []
        : validate.errors.map(
            (error) => `${error.instancePath.replace('/profiles/list', '/profiles')} ${error.message}`,
          );

    for (const name of readdirSync(join(data, folder))) {
      await t.test(name, () => {
        const bytes = readFileSync(join(data, folder, name));
        const { file } = scratch(bytes);
        if (name.startsWith('rejected')) return assert.throws(() => plan(step(file)), /comma and then a comment.* 185/);
        const before = complaints(file);
        for (const userEdit of ['', '\n// added later\n']) {
          install(step(file));
          check(readSettings(file, dialect));
          parseSettings(read(file), dialect);
          assert.deepEqual(
            complaints(file).filter((complaint) => !before.includes(complaint)),
            [],
          );
          assert.deepEqual(plan(step(file)).changes, []);
          appendFileSync(file, userEdit);
          uninstall();
          assert.equal(readFileSync(file, 'latin1'), bytes.toString('latin1') + userEdit);
        }
      });
    }
  });
}
