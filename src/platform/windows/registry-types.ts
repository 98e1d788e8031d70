/** Strings are REG_SZ, and numbers REG_DWORD. */
export type RegistryValues = Readonly<Record<string, string | number>>;

export interface KeyContents {
  /** A QWORD is read as a number too, and a value of any other type as "". */
  readonly values: Record<string, string | number>;
  readonly subkeys: string[];
}

/** Each call throws where Windows does not answer: a key that cannot be read is not an absent one. */
export interface Registry {
  exists(key: string): boolean;
  read(key: string): KeyContents | undefined;
  write(key: string, values: RegistryValues): void;
  delete(key: string): void;
}
