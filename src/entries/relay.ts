// Runs on Windows for a notifier in WSL: takes an event on stdin, and prints what came of it.
// Its parent is the wsl.exe of the agent's tab, which is how the notifier finds that tab.
import { json } from 'node:stream/consumers';
import type { SessionEvent } from '../sessions/event.ts';
import { callOrStart } from '../transport/calls.ts';

void json(process.stdin)
  .then((sessionEvent) => callOrStart('relay', sessionEvent as SessionEvent))
  .then((report) => process.stdout.write(JSON.stringify(report)));
