import { basename } from 'node:path';
import { addonLoaded, closeHandle, dword, readHandle, readText, win32, withHandle } from './win32.ts';
import { spawnSync } from 'node:child_process';
import { windowsPowerShell } from './shells.ts';
import { processTable } from '../shared.ts';
import type { Origin } from '../platform.ts';

const OpenProcess = win32('kernel32', 'intptr_t OpenProcess(uint32_t access, int inherit, uint32_t pid)');
const GetProcessTimes = win32(
  'kernel32',
  'int GetProcessTimes(intptr_t process, void *created, void *exited, void *kernel, void *user)',
);
const GetExitCodeProcess = win32('kernel32', 'int GetExitCodeProcess(intptr_t process, void *code)');
const QueryFullProcessImageNameW = win32(
  'kernel32',
  'int QueryFullProcessImageNameW(intptr_t process, uint32_t flags, void *name, void *size)',
);
const NtQueryInformationProcess = win32(
  'ntdll',
  'int NtQueryInformationProcess(intptr_t process, int kind, void *info, uint32_t size, void *written)',
);
const ReadProcessMemory = win32(
  'kernel32',
  'int ReadProcessMemory(intptr_t process, intptr_t address, void *bytes, size_t size, void *read)',
);
const K32EnumProcesses = win32('kernel32', 'int K32EnumProcesses(void *ids, uint32_t capacity, void *size)');
const CreateProcessW = win32(
  'kernel32',
  `int CreateProcessW(str16 program, void *commandLine, void *processSecurity, void *threadSecurity, int inherit,
    uint32_t flags, void *environment, str16 folder, void *startup, void *created)`,
);

const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const STILL_ACTIVE = 259;
const BASIC_INFORMATION = { size: 48, peb: 8, parent: 40 };
const PROCESS_VM_READ = 0x10;
/** Offsets in the PEB and in its RTL_USER_PROCESS_PARAMETERS. */
const PEB_PARAMETERS = 0x20;
const PARAMETERS = { size: 0x3f8, folder: 0x38, commandLine: 0x70, environment: 0x80, environmentSize: 0x3f0 };
const LARGEST_READ = 1024 * 1024;
const MOST_PROCESSES = 8192;

export interface WindowsProcess {
  readonly pid: number;
  readonly parent: number;
  /** Lower case, such as "pwsh.exe". It is looked up only when it is read. */
  readonly program: string;
  /** Milliseconds since 1601. With the id it names one process, as Windows reuses ids. */
  readonly born: number;
}

/** One observation asks about a process many times, and each asking takes five calls. */
const REMEMBER_MS = 25;
let recent = { at: 0, processes: new Map<number, WindowsProcess | undefined>() };

/** Undefined once the process has ended. */
export function describeProcess(pid: number): WindowsProcess | undefined {
  if (performance.now() - recent.at > REMEMBER_MS) recent = { at: performance.now(), processes: new Map() };
  const found = recent.processes.get(pid) ?? askAbout(pid);
  recent.processes.set(pid, found);
  return found;
}

function askAbout(pid: number): WindowsProcess | undefined {
  return withHandle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid), (handle) => {
    const exitCode = dword();
    GetExitCodeProcess(handle, exitCode);
    if (exitCode.readUInt32LE() !== STILL_ACTIVE) return undefined;
    const [created, unused, basics] = [Buffer.alloc(8), Buffer.alloc(8), Buffer.alloc(BASIC_INFORMATION.size)];
    GetProcessTimes(handle, created, unused, unused, unused);
    NtQueryInformationProcess(handle, 0, basics, basics.length, null);
    return {
      pid,
      parent: readHandle(basics, BASIC_INFORMATION.parent),
      get program() {
        return programOf(pid);
      },
      born: Number(created.readBigUInt64LE() / 10_000n),
    };
  });
}

function programOf(pid: number): string {
  const path = withHandle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid), (handle) =>
    readText((name, capacity) => QueryFullProcessImageNameW(handle, 0, name, dword(capacity))),
  );
  return basename(path ?? '').toLowerCase();
}

/** What another process was started with, and its folder now. Undefined where its memory cannot be read. */
export function parametersOf(pid: number): { commandLine: string; folder: string; env: NodeJS.ProcessEnv } | undefined {
  return withHandle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, pid), (handle) => {
    function read(address: number, size: number): Buffer {
      const bytes = Buffer.alloc(Math.min(size, LARGEST_READ));
      ReadProcessMemory(handle, address, bytes, bytes.length, null);
      return bytes;
    }
    const basics = Buffer.alloc(BASIC_INFORMATION.size);
    NtQueryInformationProcess(handle, 0, basics, basics.length, null);
    const address = readHandle(read(readHandle(basics, BASIC_INFORMATION.peb) + PEB_PARAMETERS, 8));
    const parameters = read(address, PARAMETERS.size);
    const textAt = (pointer: number, size: number): string =>
      read(readHandle(parameters, pointer), size).toString('utf16le');
    // A UNICODE_STRING is its length in bytes, and then its address.
    const stringAt = (offset: number): string => textAt(offset + 8, parameters.readUInt16LE(offset));
    const variables = textAt(PARAMETERS.environment, parameters.readUInt32LE(PARAMETERS.environmentSize)).split('\0');
    return {
      commandLine: stringAt(PARAMETERS.commandLine),
      folder: stringAt(PARAMETERS.folder),
      env: Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/s))),
    };
  });
}

/** The ids of the processes that run this program, such as "codex.exe". */
export function processesOf(program: string): number[] {
  const [ids, size] = [new Uint32Array(MOST_PROCESSES), dword()];
  K32EnumProcesses(Buffer.from(ids.buffer), ids.byteLength, size);
  return [...ids.subarray(0, size.readUInt32LE() / 4)].filter((pid) => programOf(pid) === program);
}

export const { observeProcess, ...processes } = processTable((pid) =>
  addonLoaded() ? describeProcess(pid) : undefined,
);

/** A living process through which to reach that console. The shell outlasts an agent that a script has run. */
export const consoleProcess = (origin: Origin): number | undefined =>
  [origin, origin.shell].find((one) => one && processes.isRunning(one))?.pid;

/** The process, then its parent, and so on while they live. */
export const lineage = (pid: number): WindowsProcess[] =>
  addonLoaded() ? [pid, ...processes.ancestorsOf(pid)].flatMap((id) => describeProcess(id) ?? []) : [];

const DETACHED_PROCESS = 0x8;
const CREATE_NEW_PROCESS_GROUP = 0x200;
const CREATE_UNICODE_ENVIRONMENT = 0x400;
const CREATE_BREAKAWAY_FROM_JOB = 0x0100_0000;
const STARTUPINFO_SIZE = 104;
const PROCESS_INFORMATION = { size: 24, process: 0, thread: 8, pid: 16 };

/**
 * Starts a script with no console and none of this process's handles, and returns its id. Node's own `spawn` hands on
 * the pipes that PowerShell leaked to us, and the agent would wait for them for as long as the script runs.
 */
export function startWithoutHandles(node: string, script: string, folder: string, env: NodeJS.ProcessEnv): number {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}\0`);
  const sorted = variables.toSorted((a, b) => (a.toUpperCase() < b.toUpperCase() ? -1 : 1));
  const environment = Buffer.from(`${sorted.join('')}\0`, 'utf16le');
  const commandLine = Buffer.from(`"${node}" "${script}"\0`, 'utf16le');
  const startup = Buffer.alloc(STARTUPINFO_SIZE);
  startup.writeUInt32LE(STARTUPINFO_SIZE);
  const created = Buffer.alloc(PROCESS_INFORMATION.size);
  const create = (flags: number): number =>
    CreateProcessW(node, commandLine, null, null, 0, flags, environment, folder, startup, created);

  const flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT;
  // A job that forbids leaving it refuses the first form.
  if (!create(flags | CREATE_BREAKAWAY_FROM_JOB) && !create(flags)) throw new Error(`Windows would not start ${node}`);
  closeHandle(readHandle(created, PROCESS_INFORMATION.process));
  closeHandle(readHandle(created, PROCESS_INFORMATION.thread));
  return created.readUInt32LE(PROCESS_INFORMATION.pid);
}

/** A cold Windows PowerShell takes seconds, and one that is ended starts nothing. Agents allow a hook 10 s. */
const LONGEST_POWERSHELL_MS = 8000;

/** The way without the addon. Start-Process goes through the shell, which hands on no handles either. */
export function startByPowerShell(
  node: string,
  script: string,
  folder: string,
  env: NodeJS.ProcessEnv,
): number | undefined {
  const start = '(Start-Process $env:TOASTBELL_NODE $env:TOASTBELL_SCRIPT -WindowStyle Hidden -PassThru).Id';
  const { stdout } = spawnSync(windowsPowerShell(), ['-NoProfile', '-NonInteractive', '-Command', start], {
    cwd: folder,
    env: { ...env, TOASTBELL_NODE: node, TOASTBELL_SCRIPT: `"${script}"` },
    windowsHide: true,
    timeout: LONGEST_POWERSHELL_MS,
  });
  return Number(stdout) || undefined;
}

const ProcessIdToSessionId = win32('kernel32', 'int ProcessIdToSessionId(uint32_t pid, void *session)');

/** 0 is that of services and SSH, which has no desktop. */
export function sessionOf(pid: number): number | undefined {
  const session = dword();
  return ProcessIdToSessionId(pid, session) ? session.readUInt32LE() : undefined;
}
