import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { writeAssets } from '../scripts/assets.ts';

const scratch = mkdtempSync(join(tmpdir(), 'toastbell-assets-'));
after(() => rmSync(scratch, { recursive: true }));

async function build(name) {
  const folder = join(scratch, name);
  await writeAssets(folder);
  return Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))]));
}
const assets = await build('first');

const samplesOf = (wav) => Array.from({ length: wav.readUInt32LE(40) / 2 }, (_, i) => wav.readInt16LE(44 + 2 * i));
const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0) / 0x8000;

test('every build gives the same files', async () => {
  assert.deepEqual(Object.keys(assets).toSorted(), [
    'chime-soft.wav',
    'chime.wav',
    'icon-small.png',
    'icon.ico',
    'icon.png',
  ]);
  assert.deepEqual(await build('second'), assets);
});

test('the PNG is 256 pixels square', () => {
  const png = assets['icon.png'];
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ['PNG', 256, 256]);
});

test('the ICO holds every size from 16 to 256 pixels', () => {
  const ico = assets['icon.ico'];
  const sizes = Array.from({ length: ico.readUInt16LE(4) }, (_, i) => ico[6 + 16 * i] || 256);
  assert.deepEqual(sizes, [16, 20, 24, 32, 40, 48, 64, 256]);
});

for (const name of ['chime.wav', 'chime-soft.wav']) {
  test(`${name} is short 16-bit PCM at a moderate level, without clicks`, () => {
    const wav = assets[name];
    const samples = samplesOf(wav);
    assert.deepEqual([wav.toString('latin1', 8, 12), wav.readUInt16LE(20), wav.readUInt16LE(34)], ['WAVE', 1, 16]);
    assert.ok(samples.length / wav.readUInt32LE(24) < 0.8);
    assert.ok(peakOf(samples) > 0.2 && peakOf(samples) < 0.5);
    assert.ok(peakOf([...samples.slice(0, 5), ...samples.slice(-5)]) < 0.001, 'it starts and ends in silence');
    const bends = samples.slice(2).map((sample, i) => sample - 2 * samples[i + 1] + samples[i]);
    assert.ok(peakOf(bends) < 0.04, 'the wave has no corner');
  });
}

test('the soft chime is quieter and lower', () => {
  const [bright, soft] = [samplesOf(assets['chime.wav']), samplesOf(assets['chime-soft.wav'])];
  const pitchOf = (samples) => samples.filter((sample, i) => sample < 0 && samples[i + 1] >= 0).length / samples.length;
  assert.ok(peakOf(soft) < 0.75 * peakOf(bright));
  assert.ok(pitchOf(soft) < 0.6 * pitchOf(bright));
});
