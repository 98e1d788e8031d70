import { existsSync } from 'node:fs';
import which from 'which';
import { isWindows } from './os.ts';

/** On Windows cross-spawn hands an unknown name to cmd.exe, whose complaint looks like a failure of the program's own. */
export const isUnknownToWindows = (program: string): boolean =>
  isWindows && !which.sync(program, { nothrow: true }) && !existsSync(program);
