import { offlineSettings } from '../rig/gemini.ts';
import { geminiScript } from '../rig/paths.ts';
import { shellQuote } from '../rig/tmux.ts';
import { everydayScenarios } from './everyday.ts';
import { MODEL_URL, type Profile, questions } from './profile.ts';

const gemini: Profile = {
  id: 'gemini',
  name: 'Gemini CLI',
  command: `node ${shellQuote(geminiScript)}`,
  env: {
    GOOGLE_GEMINI_BASE_URL: MODEL_URL,
    GEMINI_API_KEY: 'fake',
    GEMINI_FORCE_FILE_STORAGE: 'true',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
  },
  files: () => ({ '.gemini/settings.json': offlineSettings }),
  welcome: [],
  ready: 'Type your message',
  model: 'model-gemini.mjs',
  script: (calls) => Object.fromEntries(Object.entries(calls).map(([task, call]) => [task, [[call]]])),
  shell: (command) => ['run_shell_command', { command, description: 'A step.' }, 'Allow execution of'],
  edit: (file_path) => ['write_file', { file_path, content: 'one\n' }, 'Apply this change?'],
  editWords: 'Create: notes.txt (+1)',
  question: ['ask_user', { questions: questions.map((one) => ({ ...one, type: 'choice' })) }, 'Postgres'],
  errorWords: 'mock failure',
};

everydayScenarios(gemini);
