// Two readers of a .lnk file that share no code with its writer.
import assert from 'node:assert/strict';
import type { Windows } from '../rig/index.ts';

/** What the system's own IShellLinkW makes of a shortcut. */
export const loadShortcut = (windows: Windows, file: string) =>
  windows.node<{ program: string; args: string; icon: string }>(`
    const ole32 = koffi.load('ole32.dll');
    const guid = (first) => {
      const bytes = Buffer.alloc(16);
      ole32.func('int CLSIDFromString(str16, void *)')('{' + first + '-0000-0000-C000-000000000046}', bytes);
      return bytes;
    };
    const call = (object, slot, types, ...args) => {
      const method = koffi.decode(koffi.decode(object, 'void *'), slot * 8, 'void *');
      const result = koffi.call(method, koffi.proto('Method' + slot, 'int', ['void *', ...types]), object, ...args);
      if (result < 0) throw new Error('method ' + slot + ' gave ' + result);
    };
    const [made, asked] = [Buffer.alloc(8), Buffer.alloc(8)];
    ole32.func('int CoInitialize(void *)')(null);
    const create = ole32.func('int CoCreateInstance(void *, void *, int, void *, void *)');
    create(guid('00021401'), null, 1, guid('000214F9'), made);
    const link = koffi.decode(made, 'void *');
    call(link, 0, ['void *', 'void *'], guid('0000010B'), asked);
    call(koffi.decode(asked, 'void *'), 5, ['str16', 'int'], ${JSON.stringify(file)}, 0);
    const text = (slot, types, ...args) => {
      const buffer = Buffer.alloc(2048);
      call(link, slot, ['void *', 'int', ...types], buffer, 1024, ...args);
      return buffer.toString('utf16le').split('\\0')[0];
    };
    return { program: text(3, ['void *', 'int'], null, 0), args: text(10, []), icon: text(16, ['void *'], made) };
  `);

/** The blocks that Wine skips: the target in the environment block, and each property by format and number. */
export function parseShortcut(bytes: Buffer) {
  const flags = bytes.readUInt32LE(20);
  assert.equal(bytes.readUInt32LE(), 76);
  assert.equal(flags & 0x200_0283, 0x200_0282, 'Unicode, link info, no id list, and the environment block preferred');
  let at = 76 + bytes.readUInt32LE(76);
  for (const flag of [0x4, 0x8, 0x10, 0x20, 0x40]) if (flags & flag) at += 2 + 2 * bytes.readUInt16LE(at);
  const blocks = new Map(chain(bytes.subarray(at)).map((block) => [block.readUInt32LE(4), block]));

  const environment = blocks.get(0xa000_0001)!;
  assert.equal(environment.length, 0x314);
  const properties = chain(blocks.get(0xa000_0009)!.subarray(8)).flatMap((storage) => {
    assert.equal(storage.readUInt32LE(4), 0x5350_5331);
    const format = guidAt(storage, 8);
    return chain(storage.subarray(24)).map((value) => [`${format} ${value.readUInt32LE(4)}`, typed(value.subarray(9))]);
  });
  return { program: environment.toString('utf16le', 268).split('\0')[0], properties: Object.fromEntries(properties) };
}

/** Structures that each start with their size, up to a size of zero, which must be the end. */
function chain(bytes: Buffer): Buffer[] {
  const size = bytes.readUInt32LE();
  if (size > 0) return [bytes.subarray(0, size), ...chain(bytes.subarray(size))];
  assert.equal(bytes.length, 4);
  return [];
}

function typed(value: Buffer): string {
  assert.equal(value.length % 4, 0);
  if (value.readUInt32LE() === 72) return guidAt(value, 4);
  assert.equal(value.readUInt32LE(), 31);
  const text = value.toString('utf16le', 8, 8 + 2 * value.readUInt32LE(4));
  assert.ok(text.endsWith('\0'));
  return text.slice(0, -1);
}

function guidAt(bytes: Buffer, at: number): string {
  const order = [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15];
  const hex = Buffer.from(order.map((index) => bytes[at + index]!)).toString('hex');
  return hex.toUpperCase().replace(/(.{8})(.{4})(.{4})(.{4})(.{12})/, '{$1-$2-$3-$4-$5}');
}
