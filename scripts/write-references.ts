import { writeFileSync } from 'node:fs';
import { references } from './references.ts';

for (const [file, text] of await references()) writeFileSync(file, text);
