import type { Readable } from 'node:stream';
import { PAYLOAD_LIMIT } from './protocol.ts';
import { attempt } from '../system/errors.ts';

const QUIET_MS = 100;

/**
 * Reads one event from a stream that may break, or never close. Past the size limit the rest is read and dropped,
 * and the result is just longer than the limit.
 */
export function readPayload(stream: Readable, timeoutMs: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve) => {
    const finish = (): void => {
      [deadline, quiet].forEach(clearTimeout);
      resolve(Buffer.concat(chunks.splice(0)));
    };
    const isWhole = (): boolean =>
      attempt(() => JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))) !== undefined;
    // The time is counted in beats, so that a process which a busy machine has held up still reads what is waiting.
    let leftMs = timeoutMs;
    const deadline = setInterval(() => (leftMs -= QUIET_MS) <= 0 && finish(), QUIET_MS);
    const quiet = setTimeout(() => isWhole() && finish(), QUIET_MS);
    stream.on('end', finish).on('close', finish).on('error', finish);
    stream.on('data', (chunk: Buffer) => {
      if (size <= PAYLOAD_LIMIT) chunks.push(chunk);
      size += chunk.length;
      quiet.refresh();
    });
  });
}
