import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from './wait.ts';

export type Call = <T = void>(operation: string, ...args: unknown[]) => Promise<T>;

/** Calls the operations of the guest/driver.cjs that watches `mailbox`. */
export function connectDriver(mailbox: string, screen: () => string): Call {
  let sent = 0;
  return async (operation, ...args) => {
    const file = join(mailbox, `${sent++}`);
    writeFileSync(`${file}.new`, JSON.stringify({ operation, args }));
    renameSync(`${file}.new`, `${file}.request`);
    const what = (): string => `the Windows side to answer "${operation}"\n${screen()}`;
    await waitFor(() => existsSync(`${file}.reply`), what, { interval: 5, timeout: 120_000 });
    const { value, error } = JSON.parse(readFileSync(`${file}.reply`, 'utf8'));
    if (error) throw new Error(error);
    return value;
  };
}
