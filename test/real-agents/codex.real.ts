import { everydayScenarios } from './everyday.ts';
import { MODEL_URL, type Profile } from './profile.ts';

const codex: Profile = {
  id: 'codex',
  name: 'Codex',
  command: 'codex',
  env: { MOCK_KEY: 'fake' },
  files: ({ project }) => ({
    '.codex/config.toml': `model = "mock"
model_provider = "mock"
approval_policy = "on-request"
sandbox_mode = "read-only"
[model_providers.mock]
name = "mock"
base_url = "${MODEL_URL}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
[projects."${project}"]
trust_level = "trusted"
`,
  }),
  welcome: [['Hooks need review', '2', 'Enter']],
  ready: 'for shortcuts',
  shell: (cmd) => [
    'exec_command',
    { cmd, sandbox_permissions: 'require_escalated', justification: 'A step.', yield_time_ms: 30_000 },
    'Would you like to run the following command?',
  ],
  edit: (file) => [
    'exec_command',
    { cmd: `apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: ${file}\n+one\n*** End Patch\nEOF` },
    'Would you like to make the following edits?',
  ],
  editWords: 'Create: notes.txt (+1)',
  errorWords: 'mock failure',
};

everydayScenarios(codex);
