import type { Outcome } from '../../platform/platform.ts';
import type { Config } from '../../config/schema.ts';
import { UserError } from '../../system/errors.ts';
import { deliver, PATIENCE } from './deliver.ts';
import { type PushMessage, tidyMessage } from './message.ts';
import type { Post } from './post.ts';
import { type Service, services } from './services.ts';

export type { PushMessage };

/** Sends to every destination at once. */
export function pushAll(message: PushMessage, config: Config, patience = PATIENCE): Promise<Outcome[]> {
  const inUse = services.filter(({ key }) => config[key]);
  return Promise.all(
    inUse.map((service) => pushTo(service, () => service.compose(tidyMessage(message), config), config, patience)),
  );
}

/** Never throws, and the outcome names neither an address nor a token. */
export async function pushTo(
  service: Service,
  compose: () => Post,
  config: Config,
  patience = PATIENCE,
): Promise<Outcome> {
  const channel = `push to ${service.name}`;
  try {
    return { channel, ...(await deliver(service, compose(), config['push.proxy'], patience)) };
  } catch (error) {
    // Another's error may quote the address.
    const cause = error instanceof UserError ? error.message : `the request cannot be made; check ${service.key}`;
    return { channel, status: 'failed', detail: cause };
  }
}
