import { join } from 'node:path';
import { unescape } from 'node:querystring';
import type { TerminalEnv } from '../variables.ts';

/** The sockets at which a session bus may be, the best first. An abstract one starts with a zero byte. */
export function busSockets({ DBUS_SESSION_BUS_ADDRESS = '', XDG_RUNTIME_DIR }: TerminalEnv): string[] {
  // Only Unix sockets: other kinds of address reach over the network, or run a program.
  const named = DBUS_SESSION_BUS_ADDRESS.split(';').flatMap((address) => {
    const [, kind, name] = /^unix:(?:.*,)?(path|abstract)=([^,]+)/.exec(address) ?? [];
    return name ? `${kind === 'abstract' ? '\0' : ''}${unescape(name)}` : [];
  });
  return XDG_RUNTIME_DIR ? [...named, join(XDG_RUNTIME_DIR, 'bus')] : named;
}
