import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../rig/index.ts';

/** All that the desktop has shown and played so far. A notification's `fate` says how it has gone. */
export function captureDesktop({ root, fakeProgram, calls, notifications }: Sandbox) {
  const idsFile = join(root, 'notification-ids');
  writeFileSync(idsFile, '');
  fakeProgram('notify-send', `echo $$ | tee -a '${idsFile}'`);
  fakeProgram('dbus-send');
  return () => {
    const [all, ids] = [notifications(), readFileSync(idsFile, 'utf8').split('\n')];
    const fateOf = (id: string) => {
      if (all.some(({ args }) => args.includes(`--replace-id=${id}`))) return 'replaced';
      return calls('dbus-send').some((args) => args.includes(`uint32:${id}`)) ? 'withdrawn' : undefined;
    };
    return {
      notifications: all.map(({ title, body }, index) => ({ title, body, fate: fateOf(ids[index]) })),
      sounds: calls('paplay').length,
    };
  };
}
