import { killedAfter } from './kill-switch.ts';
import assert from 'node:assert/strict';
import { existsSync, linkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesStep } from '../../../src/setup/engine/files-step.ts';
import { agentStep, contentsOf, geminiWanted, install, plan, read, scratch, uninstall } from './scratch.ts';

const original = '{\n  "general": { "enableNotifications": false } // mine\n}\n';

/** Hooks name toastbell's home, which differs from case to case. */
const anywhere = (text) => text.replaceAll(/case-\w+/g, '');

const settings = (file, version) =>
  agentStep(file, {
    ...geminiWanted(version),
    values: [{ path: ['general', 'enableNotifications'], value: version, override: 'once' }],
  });

const subjects = {
  'a settings file': { content: original, step: settings },
  'a hard-linked file': { content: original, step: settings, isLinked: true },
  'a new file': { step: settings },
  'a folder of ours': {
    step: (target, version) =>
      filesStep({
        owner: 'agent',
        target,
        files: { [join(target, version, 'hooks')]: version, [join(target, 'manifest')]: version },
      }),
  },
};

const actions = {
  install: { run: (step) => install(step('two')) },
  upgrade: { prepare: (step) => install(step('one')), run: (step) => install(step('two')) },
  uninstall: { prepare: (step) => install(step('two')), run: uninstall },
};

function setUp({ content, step, isLinked }, { prepare }) {
  const { file, folder } = scratch(content);
  if (isLinked) linkSync(file, join(folder, 'link.json'));
  const atStart = contentsOf(folder);
  const stepOf = (version) => step(file, version);
  prepare?.(stepOf);
  const textNow = () => (step === settings && existsSync(file) ? anywhere(read(file)).trimEnd() : undefined);
  return { folder, atStart, stepOf, textNow };
}

for (const [subjectName, subject] of Object.entries(subjects)) {
  for (const [actionName, action] of Object.entries(actions)) {
    for (const next of new Set([actionName, 'uninstall'])) {
      test(`${subjectName}: ${actionName} is killed at every write, then ${next} runs`, () => {
        const whole = setUp(subject, action);
        const wholeTexts = [whole.textNow()];
        action.run(whole.stepOf);
        wholeTexts.push(whole.textNow());

        for (let writes = 0; ; writes++) {
          const { folder, atStart, stepOf, textNow } = setUp(subject, action);
          if (!killedAfter(writes, () => action.run(stepOf))) return assert.ok(writes > 2);
          assert.ok(wholeTexts.includes(textNow()), `half written after ${writes} writes`);
          if (next !== 'uninstall') {
            action.run(stepOf);
            assert.equal(
              anywhere(JSON.stringify(contentsOf(folder))),
              anywhere(JSON.stringify(contentsOf(whole.folder))),
              `after ${writes} writes`,
            );
            assert.deepEqual(plan(stepOf('two')).changes, []);
          }
          assert.deepEqual(uninstall(), []);
          assert.deepEqual(contentsOf(folder), atStart, `after ${writes} writes`);
        }
      });
    }
  }
}
