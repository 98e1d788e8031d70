import type { Outcome } from '../../platform/platform.ts';
import { phrasesOf } from '../../config/language.ts';
import { configFile, loadConfig } from '../../config/read.ts';
import { hasPushDestination } from '../../config/schema.ts';
import { wordsFor } from '../../message/wording.ts';
import { notifyingHome } from '../../platform/wsl/windows-copy.ts';
import { profileToTry } from './sample.ts';

/** Short, as someone waits for the result. */
const PATIENCE = { tries: 2, firstPauseMs: 500, requestMs: 10_000, totalMs: 15_000 };

/** Sends a made-up alert to every destination, whatever the quiet rules say. */
export async function pushSample(kind: 'approval' | 'done' = 'approval'): Promise<Outcome[]> {
  const config = loadConfig(configFile(notifyingHome()));
  if (!hasPushDestination(config)) return [];
  const { agent } = profileToTry();
  const { event, payload } = agent.sample(kind, 'test', '');
  const hasDetails = config['push.details'];
  const detail = hasDetails ? agent.translate(event, payload, { env: {} })?.detail : undefined;
  const about = { agent: agent.name, project: 'toastbell test' };
  const { title, body } = wordsFor({ ...about, kind, details: detail ? [detail] : [] }, phrasesOf(config));
  const { pushAll } = await import('../../channels/push/push.ts');
  return pushAll({ ...about, state: kind, title, body, hasDetails }, config, PATIENCE);
}
