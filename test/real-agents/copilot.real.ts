import { everydayScenarios, SEND_ON, sentOnScenario } from './everyday.ts';
import { MODEL_URL, type Profile } from './profile.ts';

const copilot: Profile = {
  id: 'copilot',
  name: 'Copilot CLI',
  command: 'copilot',
  env: {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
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

everydayScenarios(copilot);

sentOnScenario(copilot, () => ({
  '.copilot/hooks/other.json': { version: 1, hooks: { agentStop: [{ type: 'command', bash: SEND_ON }] } },
}));
