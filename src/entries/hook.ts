// The hook where no script can do the job. Arguments: the agent, the event, and the exit code of a script that tried.
import { escapeNonAscii } from '../system/ascii.ts';
import { waitForAnswer } from '../transport/wait.ts';
import { readAddress } from '../transport/address.ts';
import { post } from '../transport/post.ts';
import { UNANSWERED, WAITS } from '../transport/protocol.ts';
import { becomeOwner } from '../system/owner.ts';
import { readPayload } from '../transport/read-payload.ts';

const LONGEST_READ_MS = 800;
const LONGEST_POST_MS = 600;

async function main(agent = '', name = '', scriptExit = ''): Promise<void> {
  if (process.env.TOASTBELL_DISABLE === '1') return;
  becomeOwner();
  const pid = Number(process.env.TOASTBELL_AGENT_PID ?? process.ppid);
  const isSecondTry = scriptExit === UNANSWERED;
  const payload = await readPayload(process.stdin, isSecondTry ? LONGEST_READ_MS / 4 : LONGEST_READ_MS);
  const event = name.replace(WAITS, '');
  // An id only has to differ from the others, and node:crypto is slow to load.
  const id = event === name ? undefined : `${Date.now()}-${process.pid}${WAITS}`;
  const hook = { agent, event, payload, pid, id };
  const address = readAddress();
  const reply =
    address && !isSecondTry
      ? await post(address, `/hook/${agent}/${event}/${id ?? ''}`, payload, { greetingMs: LONGEST_POST_MS, pid })
      : undefined;
  if (reply?.status !== 'answered') {
    const { leaveForNotifier } = await import('./cold-start.ts');
    const left = leaveForNotifier(hook, { address, isSecondTry, wasSent: reply?.status === 'unconfirmed' });
    // A subagent's dialog waits for this hook, and a notifier that hangs has used up the time.
    if (!left || left.subagent || (reply && reply.status !== 'absent')) return;
  }
  const output =
    id && (await waitForAnswer(hook, pid, async (lost) => (await import('./cold-start.ts')).reviveNotifier(lost)));
  // ASCII, which survives PowerShell's code page.
  if (output) await new Promise((resolve) => process.stdout.write(escapeNonAscii(JSON.stringify(output)), resolve));
}

// Whatever happens, the agent must see no output and no failure.
const exit = (): never => process.exit(0);
process.on('uncaughtException', exit);
main(...process.argv.slice(2)).then(exit, exit);
