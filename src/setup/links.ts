// The links, as `status` and `doctor` tell of them.
import type { Finding } from '../agents/finding.ts';
import type { Calls } from '../transport/protocol.ts';

export type Links = ReturnType<Calls['links']>;

export const NO_LINKS: Links = { machines: [], desktops: 0 };

export const describeLinks = ({ machines, desktops }: Links = NO_LINKS): Finding[] => [
  ...machines.map(({ machine, isConnected, sessions, reason }): Finding =>
    isConnected
      ? {
          id: 'link',
          status: 'ok',
          message: `Linked to ${machine}, with ${sessions} live ${sessions === 1 ? 'session' : 'sessions'}.`,
        }
      : {
          id: 'link',
          status: 'warning',
          message: `${machine} is out of reach: ${reason}.`,
          fix: 'Look for an error in the terminal where "toastbell link" runs.',
        },
  ),
  ...(desktops > 0
    ? [{ id: 'link', status: 'ok', message: "A linked desktop shows this machine's sessions." } as const]
    : []),
];
