// Drives the page's board as a user does. Playwright holds a click until the button has stood still.
import type { Locator, Page } from 'playwright-core';

/** The session whose card holds this text: its project, say, or its command. */
export const sessionOn = (page: Page, text: string | RegExp = ''): Locator =>
  page.getByRole('article').filter({ hasText: text });

export const buttonIn = (session: Locator, name: string): Locator => session.getByRole('button', { name, exact: true });

export const allow = (session: Locator): Promise<void> => buttonIn(session, 'Allow').click();

export const alwaysAllow = (session: Locator): Promise<void> => buttonIn(session, 'Always allow').click();

export async function deny(session: Locator, words?: string): Promise<void> {
  if (words) await session.getByLabel('If you deny').fill(words);
  await buttonIn(session, 'Deny').click();
}

/** For each question, the labels of its options to choose, or words to type. */
export async function choose(session: Locator, ...replies: (string[] | string)[]): Promise<void> {
  for (const [index, reply] of replies.entries()) {
    const question = session.getByRole('group').nth(index);
    if (typeof reply === 'string') await question.getByLabel('Your own answer').fill(reply);
    else for (const label of reply) await question.getByLabel(label).first().check();
  }
  await buttonIn(session, 'Send answer').click();
}
