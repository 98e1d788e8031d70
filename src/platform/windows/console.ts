import { attempt } from '../../system/errors.ts';
import { dword, type Handle, readText, win32, withDevice } from './win32.ts';

const AttachConsole = win32('kernel32', 'int AttachConsole(uint32_t pid)');
const FreeConsole = win32('kernel32', 'int FreeConsole()');
const GetConsoleWindow = win32('kernel32', 'intptr_t GetConsoleWindow()');
const GetConsoleTitleW = win32('kernel32', 'uint32_t GetConsoleTitleW(void *title, uint32_t capacity)');
const SetConsoleTitleW = win32('kernel32', 'int SetConsoleTitleW(str16 title)');
const GetConsoleMode = win32('kernel32', 'int GetConsoleMode(intptr_t input, void *mode)');
const GetConsoleProcessList = win32('kernel32', 'uint32_t GetConsoleProcessList(void *ids, uint32_t capacity)');
const GetConsoleSelectionInfo = win32('kernel32', 'int GetConsoleSelectionInfo(void *selection)');
const WriteConsoleW = win32(
  'kernel32',
  'int WriteConsoleW(intptr_t output, str16 text, uint32_t length, void *written, void *reserved)',
);

const GENERIC_READ_WRITE = 0xc000_0000;
const ENABLE_LINE_INPUT = 2;
const SELECTION_INFO_SIZE = 16;
const LONGEST_TITLE = 32_000;

/**
 * Attaches, acts and detaches in one synchronous call, as closing a tab kills whatever is attached to it.
 * The caller loses its own console, so only the notifier, the hook and the click handler may use this.
 */
function withConsole<T>(pid: number, action: () => T): T | undefined {
  FreeConsole();
  if (!AttachConsole(pid)) return undefined;
  try {
    return action();
  } finally {
    FreeConsole();
  }
}

export const readConsole = (pid: number): { window: Handle; title: string } | undefined =>
  withConsole(pid, () => ({ window: GetConsoleWindow(), title: readText(GetConsoleTitleW) }));

export function retitleConsole(pid: number, change: (title: string) => string): void {
  withConsole(pid, () => {
    const title = readText(GetConsoleTitleW, LONGEST_TITLE);
    const changed = change(title);
    if (changed !== title) SetConsoleTitleW(changed);
  });
}

/** As under an agent's prompt, and not while a program runs that takes its input from a pipe. */
export function readsSingleKeys(pid: number): boolean {
  const mode = dword(ENABLE_LINE_INPUT);
  withConsole(pid, () => withDevice('CONIN$', GENERIC_READ_WRITE, (input) => GetConsoleMode(input, mode)));
  return (mode.readUInt32LE() & ENABLE_LINE_INPUT) === 0;
}

export function processesOnConsole(pid: number): number[] {
  const ids = new Uint32Array(256);
  withConsole(pid, () => GetConsoleProcessList(Buffer.from(ids.buffer), ids.length));
  return [...ids].filter((id) => id !== 0 && id !== process.pid);
}

export function writeToConsole(pid: number, text: string): boolean {
  const write = (output: Handle): number => WriteConsoleW(output, text, text.length, dword(), null);
  return Boolean(withConsole(pid, () => !isSelecting() && withDevice('CONOUT$', GENERIC_READ_WRITE, write)));
}

/** While the user selects text in conhost, a write blocks. */
function isSelecting(): boolean {
  const selection = Buffer.alloc(SELECTION_INFO_SIZE);
  attempt(() => GetConsoleSelectionInfo(selection));
  return selection.readUInt32LE() !== 0;
}
