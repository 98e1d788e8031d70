// Not every player has a volume, and Windows' has none, so the sound itself is turned down.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
// oxlint-disable-next-line import/default -- Node loads its CommonJS build, which has only a default export.
import wavefile from 'wavefile';
import { homeFile } from '../system/home.ts';
import { makeHome } from '../system/own-home.ts';
import { writePrivateFile } from '../system/private-file.ts';

const [INTEGERS, FLOATS, EXTENSIBLE] = [1, 3, 0xfffe];

interface Format {
  readonly audioFormat: number;
  readonly subformat: readonly number[];
  readonly bitsPerSample: number;
}

/** Writes a copy of a PCM .wav at a percentage of its volume, and returns its path. Throws for any other file. */
export function quieterCopy(file: string, volume: number): string {
  const wav = new wavefile.WaveFile(readFileSync(file));
  const data = wav.data as { samples: Uint8Array };
  data.samples = scaled(Buffer.from(data.samples), wav.fmt as Format, volume / 100);
  const copy = homeFile(`sound-${createHash('sha256').update(file).digest('hex').slice(0, 8)}.wav`);
  makeHome();
  writePrivateFile(copy, wav.toBuffer());
  return copy;
}

function scaled(samples: Buffer, { audioFormat, subformat, bitsPerSample }: Format, gain: number): Buffer {
  const encoding = audioFormat === EXTENSIBLE ? subformat[0] : audioFormat;
  if (encoding !== INTEGERS && encoding !== FLOATS) throw new Error('it is compressed');
  const width = Math.ceil(bitsPerSample / 8);
  for (let at = 0; at + width <= samples.length; at += width) {
    if (encoding === FLOATS && width === 8) samples.writeDoubleLE(samples.readDoubleLE(at) * gain, at);
    else if (encoding === FLOATS) samples.writeFloatLE(samples.readFloatLE(at) * gain, at);
    // Samples of one byte have no sign, and their silence is 128.
    else if (width === 1) samples[at] = Math.round((samples[at]! - 128) * gain) + 128;
    else samples.writeIntLE(Math.round(samples.readIntLE(at, width) * gain), at, width);
  }
  return samples;
}
