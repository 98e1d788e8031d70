// npm run test:agents -- FILTER…, such as `gemini pty`. The files are not named *.test.ts, so `npm test` leaves them out.
import { readdirSync } from 'node:fs';

const files = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.real.ts'));
await Promise.all(files.map((name) => import(`./${name}`)));
