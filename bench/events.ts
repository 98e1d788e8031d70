import { payload } from '../test/rig/index.ts';

export const SIZES = ['small', '1 MB'] as const;
export type Size = (typeof SIZES)[number];

export interface Approval {
  readonly body: string;
  /** Its notification shows this only if the whole payload was read. No other event has it. */
  readonly mark: string;
}

const LINE = 'export const total = (net: number): number => net * 1.19;\n';
let count = 0;

/** A request to run a command or, at 1 MB, to create a large file. */
export function approval(cwd: string, size: Size = 'small'): Approval {
  const mark = `case-${++count}-x`;
  // A minute apart, or they would be taken for parallel calls and share a notification.
  const timestamp = new Date(count * 60_000).toISOString();
  const details = size === 'small' ? { type: 'exec', command: `npm test -- ${mark}` } : largeEdit(`${mark}.ts`);
  return { mark, body: JSON.stringify(payload('notification-exec', { cwd, timestamp, details })) };
}

/** Gemini sends the text twice. */
function largeEdit(fileName: string): object {
  const lines = Math.ceil(2 ** 19 / LINE.length);
  const fileDiff = `Index: ${fileName}\n@@ -0,0 +1,${lines} @@\n${`+${LINE}`.repeat(lines)}`;
  return { type: 'edit', fileName, fileDiff, originalContent: '', newContent: LINE.repeat(lines) };
}
