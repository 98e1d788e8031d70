import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
// oxlint-disable-next-line import/default -- Node loads its CommonJS build, which has only a default export.
import wavefile from 'wavefile';
import { quieterCopy } from '../../src/channels/volume.ts';
import { parseSetting } from '../../src/config/input.ts';
import { ownFiles } from '../../src/system/own-home.ts';
import { makeSandbox, needs, repoFile, tempFolder, waitFor } from '../rig/index.ts';

const samplesOf = (file) => [...new wavefile.WaveFile(readFileSync(file)).getSamples(true)];

function writeWav(t, depth, samples, channels = 2) {
  const [wav, file] = [new wavefile.WaveFile(), join(tempFolder(t), 'sound.wav')];
  wav.fromScratch(channels, 8000, depth, samples);
  writeFileSync(file, wav.toBuffer());
  return file;
}

test('every kind of PCM is scaled into a copy that uninstall knows, and nothing else is', (t) => {
  process.env.TOASTBELL_HOME = tempFolder(t);
  const halves = (depth, samples, channels?) => samplesOf(quieterCopy(writeWav(t, depth, samples, channels), 50));
  assert.deepEqual(halves('8', [0, 128, 228, 28]), [64, 128, 178, 78]);
  for (const depth of ['16', '24', '32']) assert.deepEqual(halves(depth, [-32768, 0, 100, 2]), [-16384, 0, 50, 1]);
  for (const depth of ['32f', '64']) assert.deepEqual(halves(depth, [-1, 0.5]), [-0.5, 0.25]);
  // More than two channels make it an "extensible" file.
  assert.deepEqual(halves('16', [2, 4, 6, 8], 4), [1, 2, 3, 4]);
  assert.equal(ownFiles().length, 7);
  assert.throws(() => halves('8m', [1, 2]), /compressed/);
});

test('a volume is a percentage, not a duration', () => {
  for (const typed of ['40', '40%', ' 40 % ']) assert.equal(parseSetting('sound.volume', typed)['sound.volume'], 40);
  for (const typed of ['101', '-1', '1m', 'loud', '1.2.3']) {
    assert.throws(
      () => parseSetting('sound.volume', typed),
      (error) => /a number from 0 to 100/.test(JSON.stringify(error)),
    );
  }
});

test('the player gets the quieter chime, a compressed file as it is, and at 0 nothing', needs('linux'), async (t) => {
  const { toastbell, calls } = makeSandbox(t);
  async function play(sound, volume) {
    await toastbell(['config', 'set', 'sound.done', sound]);
    await toastbell(['config', 'set', 'sound.volume', volume]);
    await toastbell(['send', 'Built']);
  }
  const played = async (index) => (await waitFor(() => calls('paplay')[index], 'the sound'))[0];
  await play('chime', '25');
  const expected = samplesOf(repoFile('dist/assets/chime.wav')).map((sample) => Math.round(sample / 4) || 0);
  assert.deepEqual(samplesOf(await played(0)), expected);

  const compressed = writeWav(t, '8m', [1, 2]);
  await play(compressed, '25');
  assert.equal(await played(1), compressed);

  await play('chime', '0');
  await waitFor(async () => /sound.volume is 0/.test((await toastbell(['log'])).stdout), 'the log');
  assert.equal(calls('paplay').length, 2);
});
