import { everydayScenarios } from './everyday.ts';
import { MODEL_URL, type Profile, questions } from './profile.ts';

const claude: Profile = {
  id: 'claude',
  name: 'Claude Code',
  command: 'claude',
  env: { ANTHROPIC_BASE_URL: MODEL_URL, ANTHROPIC_AUTH_TOKEN: 'fake', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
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

everydayScenarios(claude);
