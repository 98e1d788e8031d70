import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';

/** Copies between descriptor 3 and an abstract socket, until either closes. */
const RELAY = `
  use IO::Socket::UNIX; use IO::Select;
  my $bus = IO::Socket::UNIX->new(Peer => "\\0$ARGV[0]") or exit 1;
  open my $node, '+<&=', 3; $node->autoflush;
  my $both = IO::Select->new($bus, $node);
  while (my ($from) = $both->can_read) {
    sysread $from, my $bytes, 65536 or exit;
    print { $from == $bus ? $node : $bus } $bytes;
  }`;

export function connectToBus(socket: string): Socket {
  if (!socket.startsWith('\0') || parseInt(process.versions.node) >= 22) return connect({ path: socket });
  // Node 20 pads an abstract name with zero bytes, which makes it another name.
  const relay = spawn('perl', ['-e', RELAY, '--', socket.slice(1)], { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const stream = relay.stdio[3] as Socket;
  relay.on('error', () => stream.destroy(new Error('an abstract address needs Node 22 or Perl'))).unref();
  return stream;
}
