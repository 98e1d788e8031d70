/** Each key of a .reg file with its values: strings as they are, other types as written (`dword:00000001`). */
export function parseRegFile(text: string, isKept: (key: string) => boolean): Record<string, Record<string, string>> {
  const unquote = (raw: string): string => (raw.startsWith('"') ? raw.slice(1, -1).replaceAll(/\\(.)/g, '$1') : raw);
  const keys: Record<string, Record<string, string>> = {};
  let values: Record<string, string> = {};
  for (const line of text.replaceAll(/\\\r\n +/g, '').split('\r\n')) {
    const key = /^\[HKEY_CURRENT_USER(.*)\]$/.exec(line);
    const value = /^(@|"(?:[^"\\]|\\.)*")=(.*)$/s.exec(line);
    if (key) {
      values = {};
      if (isKept(`HKCU${key[1]}`)) keys[`HKCU${key[1]}`] = values;
    } else if (value) {
      values[value[1] === '@' ? '' : unquote(value[1]!)] = unquote(value[2]!);
    }
  }
  return keys;
}
