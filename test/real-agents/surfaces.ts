// The places from which a request is answered, as a person uses them.
import { labelsOf, notificationWith, press } from '../rig/answering.ts';
import type { Stage } from './scenario.ts';

/** Each answer first waits until the surface shows a request with these words. What it does not offer is absent. */
export interface Surface {
  allow(shown: string): Promise<void>;
  deny(shown: string): Promise<void>;
  choose(shown: string, option: string): Promise<void>;
  /** Opens the request in full, checks that it holds `inFull`, and allows it. */
  review?(shown: string, inFull: string): Promise<void>;
  denyWith?(shown: string, words: string): Promise<void>;
  type?(shown: string, text: string): Promise<void>;
  always?(shown: string, rule: string): Promise<void>;
  /** Gets as far as the last press of an Allow, and returns that. */
  aim(shown: string): Promise<() => unknown>;
  offersAllow(): boolean | Promise<boolean>;
}

async function notification({ sandbox, step }: Stage): Promise<Surface> {
  async function aim(label: string) {
    const shown = await notificationWith(sandbox, label);
    return () => press(sandbox, shown, label);
  }
  const click = (label: string) => aim(label).then((go) => (step(), go()));
  return {
    allow: () => click('Allow'),
    deny: () => click('Deny'),
    choose: (_, option) => click(option),
    aim: () => aim('Allow'),
    offersAllow: () => sandbox.server.showing().some((one) => labelsOf(one).includes('Allow')),
  };
}

export const surfaces = { notification };
