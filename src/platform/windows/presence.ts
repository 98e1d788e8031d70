// What Windows tells of the user. Each answer is cheap, starts no process, and is undefined where Windows does not tell.
import { uptime } from 'node:os';
import { attempt } from '../../system/errors.ts';
import {
  isAway,
  isFullScreen,
  isRecording,
  isShowing,
  quietHoursAreOn,
  selectsQuietProfile,
  ticksSince,
} from './presence-decoding.ts';
import { nativeRegistry, readBytes } from './registry-native.ts';
import { dword, addonLoaded, win32 } from './win32.ts';

const NtQueryWnfStateData = win32(
  'ntdll',
  'int NtQueryWnfStateData(void *name, void *type, void *scope, void *changeStamp, void *data, void *size)',
);
const SHQueryUserNotificationState = win32('shell32', 'int SHQueryUserNotificationState(void *state)');
const GetLastInputInfo = win32('user32', 'int GetLastInputInfo(void *info)');
const GetTickCount = win32('kernel32', 'uint32_t GetTickCount()');

/** Undocumented, but the only way to read Focus Assist on Windows 10 and Do Not Disturb on 11 that needs no COM. */
const WNF_SHEL_QUIETHOURS_ACTIVE_PROFILE_CHANGED = 0x0d83_063e_a3bf_1c75n;
const MICROPHONE =
  'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\CapabilityAccessManager\\ConsentStore\\microphone';
const CLOUD_STORE = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\CloudStore\\Store';
const LASTINPUTINFO = { size: 8, time: 4 };

const ask = <T>(question: () => T | undefined): T | undefined => (addonLoaded() ? attempt(question) : undefined);

/** Whether by the user's switch or by one of Windows' automatic rules. */
export const doNotDisturb = (): boolean | undefined =>
  ask(() => {
    const name = Buffer.from(BigUint64Array.of(WNF_SHEL_QUIETHOURS_ACTIVE_PROFILE_CHANGED).buffer);
    const [profile, size] = [dword(), dword(4)];
    if (NtQueryWnfStateData(name, null, null, dword(), profile, size) !== 0) return undefined;
    return quietHoursAreOn(profile.subarray(0, size.readUInt32LE()));
  });

/** By the user's own switch. Windows also turns it on by itself, as for a full-screen video. */
export const choseDoNotDisturb = (): boolean | undefined =>
  ask(() => {
    // Windows 11 has the first of these, and may keep the second from Windows 10.
    const [key] = [`${CLOUD_STORE}\\DefaultAccount\\Current`, `${CLOUD_STORE}\\Cache\\DefaultAccount`]
      .flatMap(keysIn)
      .filter((one) => one.endsWith('.quiethourssettings'))
      .flatMap(keysIn);
    return key === undefined ? undefined : doNotDisturb() !== false && selectsQuietProfile(readBytes(key, 'Data'));
  });

const keysIn = (key: string): string[] => (nativeRegistry.read(key)?.subkeys ?? []).map((name) => `${key}\\${name}`);

export const isPresenting = (): boolean | undefined => notificationState(isShowing);

export const isScreenTaken = (): boolean | undefined =>
  notificationState((state) => isShowing(state) || isFullScreen(state));

/** Also true under a screen saver, and while another user has the screen. */
export const isLocked = (): boolean | undefined => notificationState(isAway);

function notificationState(decode: (state: number) => boolean): boolean | undefined {
  const state = dword();
  return ask(() => (SHQueryUserNotificationState(state) === 0 ? decode(state.readUInt32LE()) : undefined));
}

/** The programs that hold the microphone, each by its package or its file name. */
export const microphoneUsers = (): string[] | undefined =>
  ask(() => {
    if (!nativeRegistry.read(MICROPHONE)) return undefined;
    const clock = { now: Date.now(), uptimeMs: uptime() * 1000 };
    return [MICROPHONE, `${MICROPHONE}\\NonPackaged`]
      .flatMap(keysIn)
      .filter((app) => isRecording(nativeRegistry.read(app)?.values ?? {}, clock))
      .map((app) => app.replace(/.*[\\#]/, ''));
  });

/** The time since the last key press or move of the mouse. */
export const idleMs = (): number | undefined =>
  ask(() => {
    const info = Buffer.alloc(LASTINPUTINFO.size);
    info.writeUInt32LE(LASTINPUTINFO.size);
    return GetLastInputInfo(info) ? ticksSince(info.readUInt32LE(LASTINPUTINFO.time), GetTickCount()) : undefined;
  });
