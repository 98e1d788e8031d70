// The hook where no script can do the job. Arguments: the agent, the event, and the exit code of a script that tried.
import { readAddress } from '../transport/address.ts';
import { post } from '../transport/post.ts';
import { UNANSWERED } from '../transport/protocol.ts';
import { becomeOwner } from '../system/owner.ts';
import { readPayload } from '../transport/read-payload.ts';

const LONGEST_READ_MS = 800;
const LONGEST_POST_MS = 600;

async function main(agent = '', event = '', scriptExit = ''): Promise<void> {
  if (process.env.TOASTBELL_DISABLE === '1') return;
  becomeOwner();
  const pid = Number(process.env.TOASTBELL_AGENT_PID ?? process.ppid);
  const isSecondTry = scriptExit === UNANSWERED;
  const payload = await readPayload(process.stdin, isSecondTry ? LONGEST_READ_MS / 4 : LONGEST_READ_MS);
  const address = readAddress();
  const reply =
    address && !isSecondTry
      ? await post(address, `/hook/${agent}/${event}`, payload, { greetingMs: LONGEST_POST_MS, pid })
      : undefined;
  if (reply?.status === 'answered') return;

  const { leaveForNotifier } = await import('./cold-start.ts');
  leaveForNotifier({ agent, event, payload, pid }, { address, isSecondTry, wasSent: reply?.status === 'unconfirmed' });
}

// Whatever happens, the agent must see no output and no failure.
const exit = (): never => process.exit(0);
process.on('uncaughtException', exit);
main(...process.argv.slice(2)).then(exit, exit);
