export type Env = Record<string, string | undefined>;

export type RunOptions = {
  /** Added to the fixture's environment; `undefined` removes a variable. */
  env?: Env;
  cwd?: string;
  input?: string | Uint8Array;
  /** Never close stdin. */
  holdStdin?: boolean;
  /** On Windows, pass the arguments without quoting them. */
  verbatim?: boolean;
  timeout?: number;
};

export type Result = { code: number | null; stdout: string; stderr: string; ms: number };

export function runProgram(program: string, args: string[], options: RunOptions): Promise<Result>;
