import { buildSync } from 'esbuild';
import { repoFile } from './paths.ts';
import type { Windows } from './windows.ts';

/** A source file as code for `windows.node`, which then has its exports in the variable `name`. */
export const bundled = ({ packageFolder }: Windows, file: string, name: string): string =>
  buildSync({
    entryPoints: [repoFile(file)],
    bundle: true,
    write: false,
    platform: 'node',
    format: 'iife',
    globalName: name,
    define: { 'import.meta.dirname': JSON.stringify(`${packageFolder}\\dist\\system`) },
  }).outputFiles[0]!.text;
