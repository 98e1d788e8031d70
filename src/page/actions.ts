// What the page can ask for. Each is a call that the command line makes too.
import * as v from 'valibot';
import { agents, parseAgents } from '../agents/list.ts';
import { focusSession } from '../notifier/actions.ts';
import { playSound } from '../channels/sound.ts';
import { snooze } from '../notifier/snooze-action.ts';
import { parseSetting } from '../config/input.ts';
import { loadConfig } from '../config/read.ts';
import { type SettingKey, settingKeys } from '../config/schema.ts';
import { runDoctor } from '../setup/doctor/doctor.ts';
import { configure } from '../setup/configure.ts';
import { install, type SetupReport } from '../setup/install.ts';
import { pushSample } from '../setup/doctor/sample-push.ts';
import { profileToTry, sendSample } from '../setup/doctor/sample.ts';
import { uninstall } from '../setup/uninstall.ts';
import { readAgentHealth } from './agent-health.ts';
import { isSound } from './fields.ts';
import { refusalOf } from './refusal.ts';
import type { Outcome } from '../platform/platform.ts';

const action =
  <Input, Result>(schema: v.GenericSchema<Input>, run: (input: Input) => Promise<Result>) =>
  async (input: Input): Promise<Result> =>
    run(v.parse(schema, input));

/** Empty text returns a setting to its default. */
const set = async (key: SettingKey, typed: string): Promise<SetupReport> =>
  configure(typed ? parseSetting(key, typed) : { [key]: undefined });

async function hear(key: SettingKey): Promise<Outcome> {
  const config = loadConfig();
  const chosen = String(config[key]);
  // This refuses a file that has gone since it was chosen, for which the chime would stand in.
  parseSetting(key, chosen);
  // A page has no terminal to ring, so it plays the sound that toastbell gives the bell.
  return playSound((chosen === 'bell' ? config['install.bellSound'] : chosen) || 'chime', config['sound.volume']);
}

export const actions = {
  set: action(v.object({ key: v.picklist(settingKeys), typed: v.string() }), ({ key, typed }) =>
    set(key, typed).catch(refusalOf),
  ),
  agentHealth: action(v.null(), async () => readAgentHealth()),
  connect: action(v.object({ id: v.picklist(agents.map(({ id }) => id)), isOn: v.boolean() }), ({ id, isOn }) =>
    (isOn ? install : uninstall)({ agents: parseAgents([id]) }),
  ),
  doctor: action(v.object({ quick: v.boolean(), fix: v.optional(v.string()) }), runDoctor),
  hear: action(v.picklist(settingKeys.filter(isSound)), (key) => hear(key).catch(refusalOf)),
  focus: action(v.string(), focusSession),
  snooze: action(v.string(), snooze),
  test: action(v.picklist(['approval', 'done']), (kind) => sendSample(profileToTry(), kind)),
  testPush: action(v.null(), () => pushSample()),
};
