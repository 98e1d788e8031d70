// What a real agent needs to start offline, its tools, and the words on its screens.
import type { Sandbox } from '../rig/index.ts';

export const PORT = 8765;
export const MODEL_URL = `http://127.0.0.1:${PORT}`;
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
  /** The scripted model, in this folder. It is started with the port and a scenario's `script` as JSON. */
  readonly model?: string;
  /** Turns the everyday scenarios' calls into that model's script. */
  script?(calls: Record<string, Call>): unknown;
  shell(command: string): Call;
  edit(file: string): Call;
  readonly editWords: string;
  readonly question?: Call;
  readonly goesOnWithoutAnswer?: true;
  readonly errorWords: string;
}

export function withModelAt(port: number, profile: Profile): Profile {
  const moved = (value: object) => JSON.parse(JSON.stringify(value).replaceAll(MODEL_URL, `http://127.0.0.1:${port}`));
  return { ...profile, env: moved(profile.env), files: (sandbox) => moved(profile.files(sandbox)) };
}

const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: label }));
export const questions = [{ question: 'Which database?', header: 'Data', multiSelect: false, options }];
