// One end of a link, on stdin and stdout. "far" is started over ssh. "near MACHINE" is started on Windows from WSL,
// so that its parent is the wsl.exe of the agent's tab.
import { messageOf } from '../system/errors.ts';
import { channelOn, connectTo } from '../transport/channel.ts';
import { ownIdentity } from '../transport/identity.ts';
import { requireInstalled } from '../transport/installed.ts';
import { holdLink, type NearChannel } from '../transport/link/hold.ts';
import { HELLO_LINE } from '../transport/link/protocol.ts';

async function far(): Promise<void> {
  const socket = await connectTo('far', ownIdentity());
  process.stdout.write(`\n${HELLO_LINE}`);
  process.stdin.pipe(socket).pipe(process.stdout);
  await new Promise((resolve) => (socket.once('close', resolve), process.stdout.once('error', resolve)));
}

async function near(machine: string): Promise<void> {
  requireInstalled();
  const notifier: NearChannel = channelOn(await connectTo('near'));
  notifier.send({ type: 'open', machine, isInTerminal: true });
  throw await holdLink({ machine, input: process.stdin, output: process.stdout }, notifier);
}

const [side, machine = ''] = process.argv.slice(2);
(side === 'far' ? far() : near(machine)).then(
  () => process.exit(),
  (error: unknown) => process.stderr.write(`${messageOf(error)}\n`, () => process.exit(1)),
);
