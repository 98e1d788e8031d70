import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoFile } from '../rig/index.ts';
import { answeringScenarios, approval, FREE_TEXT, QUESTION } from './answering.ts';
import { codex } from './codex.real.ts';
import { type Profile, questions } from './profile.ts';

const CONFIG = '.codex/config.toml';
const server = `[mcp_servers.shop]\ncommand = "node"\nargs = ["${repoFile('test/real-agents/mcp-server.ts')}"]\n`;
const withServer: Profile = { ...codex, files: (sandbox) => ({ [CONFIG]: codex.files(sandbox)[CONFIG] + server }) };
const ask = ['request_user_input', { questions: questions.map((one) => ({ id: 'db', ...one })) }];

answeringScenarios(withServer, {
  transcripts: '.codex/sessions',
  script: (tasks) => ({
    ...Object.fromEntries(Object.entries(tasks).map(([task, calls]) => [task, calls.map((call) => [call])])),
    always: [[codex.shell('mkdir -p often')], [codex.shell('mkdir -p often again')]],
    tool: [[['mcp__shop.ping', { region: 'north' }]]],
    ask: [[ask]],
    again: [[ask]],
  }),
  async play({ stage, surface, turn, has, modelHears }) {
    const { choose, type, always, review, deny } = surface;
    if (always) {
      const rule = 'prefix_rule(pattern=["mkdir", "-p", "often"], decision="allow")';
      await turn('task-always', approval('Run: mkdir -p often'), (shown) =>
        always(shown, `${rule} → rules/default.rules`),
      );
      assert.equal(readFileSync(join(stage.sandbox.home, '.codex/rules/default.rules'), 'utf8').trim(), rule);
      assert.ok(has('again'));
    }
    await turn('task-tool', approval('ping'), (shown) => (review ? review(shown, '"region": "north"') : deny(shown)));
    await modelHears(review ? '"text":"ok"' : 'user rejected MCP tool call');
    await turn('/plan task-ask', QUESTION, (shown) => choose(shown, 'Postgres'));
    await modelHears('{"db":{"answers":["Postgres"]}}');
    if (!type) return;
    await turn('task-again', QUESTION, (shown) => type(shown, FREE_TEXT));
    await modelHears(`{"db":{"answers":["${FREE_TEXT}"]}}`);
  },
});
