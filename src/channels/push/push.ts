import type { Outcome } from '../../platform/platform.ts';
import type { Config } from '../../config/schema.ts';
import { UserError } from '../../system/errors.ts';
import { deliver, PATIENCE } from './deliver.ts';
import { type PushMessage, tidyMessage } from './message.ts';
import { services } from './services.ts';

export type { PushMessage };

/** Sends to every destination at once. Never throws, and no outcome names an address or a token. */
export function pushAll(message: PushMessage, config: Config, patience = PATIENCE): Promise<Outcome[]> {
  const inUse = services.filter(({ key }) => config[key]);
  return Promise.all(
    inUse.map(async (service): Promise<Outcome> => {
      const channel = `push to ${service.name}`;
      try {
        const post = service.compose(tidyMessage(message), config);
        return { channel, ...(await deliver(service, post, config['push.proxy'], patience)) };
      } catch (error) {
        // Another's error may quote the address.
        const cause = error instanceof UserError ? error.message : `the request cannot be made; check ${service.key}`;
        return { channel, status: 'failed', detail: cause };
      }
    }),
  );
}
