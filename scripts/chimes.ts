// Synthesises the two chimes: struck notes that die away, as 16-bit mono PCM.
// oxlint-disable-next-line import/default -- Node loads its CommonJS build, which has only a default export.
import wavefile from 'wavefile';

const SAMPLE_RATE = 44_100;
const FADE_OUT_SECONDS = 0.15;

interface Chime {
  seconds: number;
  /** The loudest sample, as a share of full scale. */
  peak: number;
  attackSeconds: number;
  decaySeconds: number;
  /** The strength of each harmonic, from the fundamental up. */
  harmonics: number[];
  notes: { hertz: number; start: number }[];
}

/** Bright and rising (A5, E6), like a question. */
export const yourTurn: Chime = {
  seconds: 0.7,
  peak: 0.45,
  attackSeconds: 0.005,
  decaySeconds: 0.14,
  harmonics: [1, 0.25, 0.08, 0.04],
  notes: [
    { hertz: 880, start: 0 },
    { hertz: 1318.51, start: 0.12 },
  ],
};

/** Lower, rounder and falling (E5, C♯5, A4), like a full stop. */
export const finished: Chime = {
  seconds: 0.78,
  peak: 0.3,
  attackSeconds: 0.02,
  decaySeconds: 0.16,
  harmonics: [1, 0.12],
  notes: [
    { hertz: 659.26, start: 0 },
    { hertz: 554.37, start: 0.12 },
    { hertz: 440, start: 0.24 },
  ],
};

export function chimeWav(chime: Chime): Uint8Array {
  const length = Math.round(chime.seconds * SAMPLE_RATE);
  const levels = Float64Array.from({ length }, (_, index) => levelAt(chime, index / SAMPLE_RATE));
  const gain = (chime.peak * 0x7fff) / levels.reduce((loudest, level) => Math.max(loudest, Math.abs(level)), 0);
  const samples = Int16Array.from(levels, (level) => Math.round(level * gain));
  const wav = new wavefile.WaveFile();
  wav.fromScratch(1, SAMPLE_RATE, '16', samples);
  return wav.toBuffer();
}

function levelAt({ seconds, attackSeconds, decaySeconds, harmonics, notes }: Chime, time: number): number {
  let level = 0;
  for (const { hertz, start } of notes.filter((note) => note.start <= time)) {
    const age = time - start;
    harmonics.forEach((strength, index) => {
      // As on a real bell, the higher tones die first.
      const envelope = ramp(age / attackSeconds) * Math.exp((-age * (index + 1)) / decaySeconds);
      level += strength * envelope * Math.sin(2 * Math.PI * hertz * (index + 1) * age);
    });
  }
  return level * ramp((seconds - time) / FADE_OUT_SECONDS);
}

/** Rises from 0 to 1 without a corner, which would be heard as a click. */
const ramp = (progress: number): number => Math.sin((Math.min(progress, 1) * Math.PI) / 2) ** 2;
