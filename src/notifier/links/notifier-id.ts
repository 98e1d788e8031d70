import { randomId } from '../../transport/listen.ts';

/** Tells a link that leads back to this notifier, or to one that links here too. It is no secret. */
export const NOTIFIER_ID = randomId();
