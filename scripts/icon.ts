// Renders docs/icon.svg. The renderer is WebAssembly, so every platform draws the same pixels.
import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import pngToIco from 'png-to-ico';

/** What Windows asks for at the usual display scales. */
const ICO_SIZES = [16, 20, 24, 32, 40, 48, 64, 256];

await initWasm(readFileSync(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
const svg = readFileSync(new URL('../docs/icon.svg', import.meta.url));

export function iconPng(size: number): Buffer {
  return Buffer.from(new Resvg(svg, { fitTo: { mode: 'width', value: size } }).render().asPng());
}

export const iconIco = (): Promise<Buffer> => pngToIco(ICO_SIZES.map(iconPng));
