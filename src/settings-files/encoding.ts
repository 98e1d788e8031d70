// A byte that is not UTF-8, such as a comment saved in a Windows code page, is carried as a lone surrogate
// (U+DC80 to U+DCFF), which valid UTF-8 never yields. It so comes back unchanged.
import { isUtf8 } from 'node:buffer';

const sequenceOrByte = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(sequenceOrByte, (match) => {
    const sequence = Buffer.from(match, 'latin1');
    return isUtf8(sequence) ? sequence.toString() : String.fromCharCode(...[...sequence].map((byte) => 0xdc00 + byte));
  });
}

export function encode(text: string): Buffer {
  const parts = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(
    parts.map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - 0xdc00) : Buffer.from(part))),
  );
}

/** By its byte order mark, or by the zero byte beside its first character. */
export const isUtf16 = (bytes: Buffer): boolean =>
  /^(\xff\xfe|\xfe\xff|[^\0]\0|\0[^\0])/.test(bytes.toString('latin1', 0, 2));
