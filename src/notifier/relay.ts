// Runs on Windows for a notifier in WSL: takes an arrival on stdin, and prints what came of it.
// Its parent is the wsl.exe of the agent's tab, which is how the notifier finds that tab.
import { json } from 'node:stream/consumers';
import type { Arrival } from '../alert.ts';
import { callOrStart } from '../client/calls.ts';

void json(process.stdin)
  .then((arrival) => callOrStart('relay', arrival as Arrival))
  .then((report) => process.stdout.write(JSON.stringify(report)));
