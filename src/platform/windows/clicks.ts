// Takes the clicks that launcher.js leaves for a running notifier, which spares each a start of Node.
import { existsSync, mkdirSync, unlinkSync, watch } from 'node:fs';
import { parseActionUri } from '../../system/action-uri.ts';
import { attempt } from '../../system/errors.ts';
import { homeFile } from '../../system/home.ts';
import type { DesktopListener } from '../desktop.ts';
import type { Origin } from '../platform.ts';
import { raiseWindow } from './focus.ts';

const RETRY_MS = 20;

export function listenForClicks({ onActivate, sessionOf }: DesktopListener): void {
  function take(name: string, isRetry = false): void {
    const [file, uri] = [homeFile('clicks', name), `toastbell://${name.replace('-', '/')}`];
    const click = parseActionUri(uri);
    if (!click || !existsSync(file)) return;
    // Windows may refuse the foreground to this process, and still give it to one that the click starts.
    if (click.action === 'focus' && !isRaised(sessionOf(click.id))) return;
    if (attempt(() => (unlinkSync(file), true))) onActivate(uri);
    // The launcher may not have closed it yet.
    else if (!isRetry) setTimeout(() => take(name, true), RETRY_MS);
  }
  // Where any of this fails, the launcher starts Node.
  attempt(() => {
    mkdirSync(homeFile('clicks'), { recursive: true });
    const watcher = watch(homeFile('clicks'), { persistent: false }, (_, name) => attempt(() => take(name ?? '')));
    watcher.on('error', () => watcher.close());
  });
}

const isRaised = (session: { origin: Origin; project: string } | undefined): boolean =>
  session !== undefined && raiseWindow(session.origin, session.project).isRaised;
