// The places from which a request is answered, as a person uses them.
import type { Route } from 'playwright-core';
import { setTimeout as sleep } from 'node:timers/promises';
import { startChromium, startSettings } from '../page/page.ts';
import * as board from '../rig/page.ts';
import { startTmux } from '../rig/tmux.ts';
import { waitFor } from '../rig/wait.ts';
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
  /** Whether it has an Allow for this request. */
  isOffered(shown: string): boolean | Promise<boolean>;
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
    isOffered: (shown) =>
      sandbox.server.showing().some((one) => one.body.includes(shown) && labelsOf(one).includes('Allow')),
  };
}

/** The page and the view say the command without "Run: ", or the file without its verb and count. */
const subjectOf = (shown: string): string => shown.replace(/^\w+: | \(\+\d+\)$|.* › /g, '');

async function page({ sandbox, step }: Stage): Promise<Surface> {
  const tab = await (await startChromium(sandbox.scope)).newPage();
  await tab.goto((await startSettings(sandbox)).address);
  async function card(shown: string, inFull = '') {
    const session = board.sessionOn(tab, subjectOf(shown)).filter({ hasText: inFull });
    await session.locator('.asked').waitFor();
    step();
    return session;
  }
  return {
    allow: async (shown) => board.allow(await card(shown)),
    review: async (shown, inFull) => board.allow(await card(shown, inFull)),
    always: async (shown, rule) => board.alwaysAllow(await card(shown, rule)),
    deny: async (shown) => board.deny(await card(shown)),
    denyWith: async (shown, words) => board.deny(await card(shown), words),
    choose: async (shown, option) => board.choose(await card(shown), [option]),
    type: async (shown, text) => board.choose(await card(shown), text),
    async aim(shown) {
      // The click is made now, and what it sends is held back on its way.
      const session = board.sessionOn(tab, subjectOf(shown));
      const held = new Promise<Route>((resolve) => void tab.route('**/press', resolve, { times: 1 }));
      await board.allow(session);
      const route = await held;
      return () => route.continue();
    },
    isOffered: (shown) => board.buttonIn(board.sessionOn(tab, subjectOf(shown)), 'Allow').isVisible(),
  };
}

async function watch({ sandbox, step }: Stage): Promise<Surface> {
  const pane = (await startTmux(sandbox.scope, sandbox.env)).open('exec toastbell sessions --watch');
  /** The view ignores a key that comes just as it changes. */
  async function key(name: string, ...texts: string[]): Promise<void> {
    for (const text of texts) await pane.waitForScreen(text);
    await sleep(700);
    step();
    pane.press(name);
  }
  async function typeAndSend(text: string): Promise<void> {
    await pane.waitForScreen('Enter send');
    pane.type(text);
    await key('Enter', text);
  }
  const open = (shown: string) => key('v', subjectOf(shown), 'v view in full');
  return {
    allow: (shown) => key('a', shown, 'a allow'),
    review: (shown, inFull) => open(shown).then(() => key('a', inFull, 'a allow')),
    deny: (shown) => key('d', shown, 'd deny'),
    denyWith: (shown, words) => key('w', shown, 'w deny with words').then(() => typeAndSend(words)),
    choose: async (shown, option) => {
      const [, number] = await waitFor(() => new RegExp(`(\\d) ${option}`).exec(pane.screen()), option);
      await key(number!, shown);
    },
    type: async (shown, text) => {
      await open(shown);
      await key('t', 't type an answer');
      await typeAndSend(text);
    },
    async aim(shown) {
      for (const text of [shown, 'v view in full']) await pane.waitForScreen(text);
      await sleep(700);
      pane.press('v');
      await pane.waitForScreen('Esc back');
      return async () => {
        await pane.waitForScreen('That request is over');
        pane.press('a');
        await sleep(300);
        pane.press('q');
      };
    },
    isOffered: (shown) => pane.screen().includes(shown) && pane.screen().includes('a allow'),
  };
}

export const surfaces = { notification, page, watch };
