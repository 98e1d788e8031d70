import { addonLoaded, dword, win32 } from './win32.ts';

const GetExtendedTcpTable = win32(
  'iphlpapi',
  'uint32_t GetExtendedTcpTable(void *table, void *size, int sorted, uint32_t family, int kind, uint32_t reserved)',
);
const OWNER_PID_CONNECTIONS = 4;
const TABLE_BYTES = 4 * 1024 * 1024;
/** The size of a row and the offsets in it, for IPv4 and IPv6. */
const LAYOUTS = [
  { family: 2, size: 24, from: 8, to: 16, pid: 20 },
  { family: 23, size: 56, from: 20, to: 44, pid: 52 },
];

/** The processes that have made a TCP connection from one port to another. None without the addon. */
export function connectionOwners(fromPort: number, toPort: number): number[] {
  if (!addonLoaded()) return [];
  const table = Buffer.alloc(TABLE_BYTES);
  return LAYOUTS.flatMap(({ family, size, from, to, pid }) => {
    if (GetExtendedTcpTable(table, dword(TABLE_BYTES), 0, family, OWNER_PID_CONNECTIONS, 0) !== 0) return [];
    return Array.from({ length: table.readUInt32LE(0) }, (_, index) => 4 + index * size)
      .filter((row) => table.readUInt16BE(row + from) === fromPort && table.readUInt16BE(row + to) === toPort)
      .map((row) => table.readUInt32LE(row + pid))
      .filter(Boolean);
  });
}
