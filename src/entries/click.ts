// Started by a click on a Windows toast, or by `toastbell focus`.
import { activate } from '../notifier/activate.ts';

const EXIT_CODES = { done: 0, failed: 1, refused: 2 };

const args = process.argv.slice(2);
process.exitCode = EXIT_CODES.failed;
void activate(args.length === 1 ? args[0]! : '', { report: process.send?.bind(process) }).then(
  (result) => (process.exitCode = EXIT_CODES[result]),
);
