/**
 * The kind of JSON that a file's owner reads.
 * - terminal: jsoncpp as Windows Terminal uses it
 * - comments: JSON with comments, as Gemini CLI and Qwen Code read it
 * - strict: plain JSON
 * - lenient: toastbell's own configuration
 */
export type Dialect = keyof typeof allowances;

export const allowances = {
  terminal: { bom: true, comments: true, trailingCommas: true },
  comments: { bom: false, comments: true, trailingCommas: false },
  strict: { bom: false, comments: false, trailingCommas: false },
  lenient: { bom: true, comments: true, trailingCommas: true },
} as const;
