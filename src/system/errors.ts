/** A failure that the user can act on: its message names the cause, and `fix` says what to do. */
export class UserError extends Error {
  readonly fix: string | undefined;

  constructor(message: string, fix?: string) {
    super(message);
    this.fix = fix;
  }
}

/** A wrong argument, key or value. The command exits with 2. */
export class UsageError extends UserError {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const fixOf = (error: unknown): string | undefined => (error instanceof UserError ? error.fix : undefined);

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** For look-ups whose failure only means "unknown". */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
