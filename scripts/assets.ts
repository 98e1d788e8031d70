// Makes the icon and the chimes at build time, so that the repository holds no binary.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chimeWav, finished, yourTurn } from './chimes.ts';
import { iconIco, iconPng } from './icon.ts';

export async function writeAssets(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'icon.png'), iconPng(256));
  await writeFile(join(folder, 'icon-small.png'), iconPng(48));
  await writeFile(join(folder, 'icon.ico'), await iconIco());
  await writeFile(join(folder, 'chime.wav'), chimeWav(yourTurn));
  await writeFile(join(folder, 'chime-soft.wav'), chimeWav(finished));
}
