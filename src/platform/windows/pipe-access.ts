import { dword, readHandle, readText, win32, withDevice, withHandle } from './win32.ts';

const OpenProcessToken = win32('advapi32', 'int OpenProcessToken(intptr_t process, uint32_t access, void *token)');
const GetTokenInformation = win32(
  'advapi32',
  'int GetTokenInformation(intptr_t token, int kind, void *info, uint32_t size, void *written)',
);
const ConvertSidToStringSidW = win32('advapi32', 'int ConvertSidToStringSidW(intptr_t sid, void *text)');
const ParseDescriptor = win32(
  'advapi32',
  'int ConvertStringSecurityDescriptorToSecurityDescriptorW(str16 text, uint32_t revision, void *made, void *size)',
);
const SetKernelObjectSecurity = win32(
  'advapi32',
  'int SetKernelObjectSecurity(intptr_t object, uint32_t parts, intptr_t descriptor)',
);
const lstrcpynW = win32('kernel32', 'intptr_t lstrcpynW(void *to, intptr_t from, int capacity)');
const LocalFree = win32('kernel32', 'intptr_t LocalFree(intptr_t memory)');

const THIS_PROCESS = -1;
const TOKEN_QUERY = 8;
const TOKEN_USER = 1;
const READ_CONTROL_WRITE_DAC = 0x6_0000;
const DACL_SECURITY_INFORMATION = 4;

/**
 * Gives a pipe to this user's account alone. By default everyone may read it, and one made in an elevated tab belongs
 * to Administrators, so the same user's normal tabs could not write to it. Network logons are not denied: an SSH
 * session is one, and a notifier started there could not open the next instance of its own pipe.
 */
export function reservePipe(pipe: string): boolean {
  const made = Buffer.alloc(8);
  if (!ParseDescriptor(`D:P(A;;GA;;;${userSid()})`, 1, made, null)) return false;
  const descriptor = readHandle(made);
  const reserved = withDevice(pipe, READ_CONTROL_WRITE_DAC, (handle) =>
    SetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, descriptor),
  );
  LocalFree(descriptor);
  return Boolean(reserved);
}

function userSid(): string | undefined {
  const [token, user, text] = [Buffer.alloc(8), Buffer.alloc(256), Buffer.alloc(8)];
  OpenProcessToken(THIS_PROCESS, TOKEN_QUERY, token);
  return withHandle(readHandle(token), (handle) => {
    if (!GetTokenInformation(handle, TOKEN_USER, user, user.length, dword())) return undefined;
    if (!ConvertSidToStringSidW(readHandle(user), text)) return undefined;
    const sid = readText((copy, capacity) => lstrcpynW(copy, readHandle(text), capacity));
    LocalFree(readHandle(text));
    return sid;
  });
}
