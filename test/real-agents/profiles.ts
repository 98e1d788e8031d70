// What each real agent needs to start offline, its tools, and the words on its screens.
import type { Sandbox } from '../rig/index.ts';

export const PORT = 8765;
const URL = `http://127.0.0.1:${PORT}`;
/** Runs until the test lets it end. */
export const BUILD = 'sh build.sh';
export const REFUSED = 'mkdir -p refused';

/** A tool call, and what the screen shows while it waits for the user. */
export type Call = [tool: string, args: object, dialog: string];

export interface Profile {
  readonly id: string;
  readonly name: string;
  readonly command: string;
  readonly env: Record<string, string>;
  /** By their path in the home folder. */
  files(sandbox: Sandbox): Record<string, string | object>;
  /** The dialogs of a first start, each with the keys that answer it. */
  readonly welcome: [text: string, ...keys: string[]][];
  readonly ready: string;
  shell(command: string): Call;
  edit(file: string): Call;
  readonly editWords: string;
  readonly question?: Call;
  readonly goesOnWithoutAnswer?: true;
  readonly errorWords: string;
}

const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: label }));
const questions = [{ question: 'Which database?', header: 'Data', multiSelect: false, options }];

export const claude: Profile = {
  id: 'claude',
  name: 'Claude Code',
  command: 'claude',
  env: { ANTHROPIC_BASE_URL: URL, ANTHROPIC_AUTH_TOKEN: 'fake', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  files: ({ project }) => ({
    '.claude.json': { hasCompletedOnboarding: true, projects: { [project]: { hasTrustDialogAccepted: true } } },
    '.claude/settings.json': { permissions: { defaultMode: 'default' } },
  }),
  welcome: [['Make auto mode your default', 'Escape']],
  ready: 'for shortcuts',
  shell: (command) => ['Bash', { command }, 'Do you want to proceed?'],
  edit: (file_path) => ['Write', { file_path, content: 'one\n' }, 'Do you want to create'],
  editWords: 'Write: notes.txt (+1)',
  question: ['AskUserQuestion', { questions }, 'Postgres'],
  errorWords: 'API Error: 400 mock failure',
};

export const codex: Profile = {
  id: 'codex',
  name: 'Codex',
  command: 'codex --no-daemon',
  env: { MOCK_KEY: 'fake' },
  files: ({ project }) => ({
    '.codex/config.toml': `model = "mock"
model_provider = "mock"
approval_policy = "on-request"
sandbox_mode = "read-only"
[tui]
notifications = false
[model_providers.mock]
name = "mock"
base_url = "${URL}/v1"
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

export const copilot: Profile = {
  id: 'copilot',
  name: 'Copilot CLI',
  command: 'copilot',
  env: {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${URL}/v1`,
    COPILOT_PROVIDER_API_KEY: 'fake',
    COPILOT_MODEL: 'mock',
  },
  files: () => ({}),
  welcome: [['Confirm folder trust', 'Enter']],
  ready: 'commands',
  shell: (command) => ['bash', { command, description: 'A step.' }, 'Do you want to run this command?'],
  edit: (path) => ['create', { path, file_text: 'one\n' }, 'Do you want to'],
  editWords: 'Edit: notes.txt',
  question: [
    'ask_user',
    {
      message: 'Which database?',
      requestedSchema: { properties: { database: { type: 'string', enum: ['SQLite', 'Postgres'] } } },
    },
    'Postgres',
  ],
  goesOnWithoutAnswer: true,
  errorWords: '400 mock failure',
};

export const qwen: Profile = {
  id: 'qwen',
  name: 'Qwen Code',
  command: 'qwen',
  env: { OPENAI_BASE_URL: `${URL}/v1`, OPENAI_API_KEY: 'fake', OPENAI_MODEL: 'mock' },
  files: () => ({
    '.qwen/settings.json': {
      security: { auth: { selectedType: 'openai' } },
      tools: { approvalMode: 'default' },
      // toastbell's hook for this event is safe only while a failure in the background denies nothing.
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2', async: true }] }] },
    },
  }),
  welcome: [],
  ready: 'Type your message',
  shell: (command) => ['run_shell_command', { command, is_background: false }, 'Allow execution of'],
  edit: (file_path) => ['write_file', { file_path, content: 'one\n' }, 'Apply this change?'],
  editWords: 'Write: notes.txt (+1)',
  question: ['ask_user_question', { questions }, 'Postgres'],
  errorWords: '[API Error: 400 mock failure]',
};
