import fc from 'fast-check';

/** The text with a few stretches of its bytes replaced, and perhaps cut short. */
export const damaged = (text: string) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.nat(text.length), fc.nat(8), fc.uint8Array({ maxLength: 8 })), { maxLength: 4 }),
      fc.nat(3 * text.length),
    )
    .map(([edits, end]) =>
      edits
        .reduce(
          (bytes, [at, length, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + length)]),
          Buffer.from(text),
        )
        .subarray(0, end),
    );
