import { everydayScenarios, SEND_ON, sentOnScenario } from './everyday.ts';
import { MODEL_URL, type Profile, questions } from './profile.ts';

const qwen: Profile = {
  id: 'qwen',
  name: 'Qwen Code',
  command: 'qwen',
  env: { OPENAI_BASE_URL: `${MODEL_URL}/v1`, OPENAI_API_KEY: 'fake', OPENAI_MODEL: 'mock' },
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

everydayScenarios(qwen);

sentOnScenario(qwen, (sandbox) => ({
  '.qwen/settings.json': {
    ...(qwen.files(sandbox)['.qwen/settings.json'] as object),
    hooks: { Stop: [{ hooks: [{ type: 'command', command: SEND_ON }] }] },
  },
}));
