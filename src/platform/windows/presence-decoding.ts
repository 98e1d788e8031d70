// The meaning of the numbers that presence.ts reads.
import type { RegistryValues } from './registry-types.ts';

const [QUNS_NOT_PRESENT, QUNS_BUSY, QUNS_RUNNING_D3D_FULL_SCREEN, QUNS_PRESENTATION_MODE] = [1, 2, 3, 4];
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const LONGEST_CALL_MS = 8 * 3_600_000;

/** 0 is off, 1 priority only and 2 alarms only. There are no bytes until the shell has published a profile. */
export const quietHoursAreOn = (profile: Buffer): boolean | undefined =>
  profile.length === 4 ? profile.readUInt32LE() !== 0 : undefined;

/** The stored settings name the profile that the user has selected, in UTF-16 at any offset. */
export const selectsQuietProfile = (settings: Buffer): boolean =>
  ['PriorityOnly', 'AlarmsOnly'].some((name) => settings.includes(Buffer.from(`QuietHoursProfile.${name}`, 'utf16le')));

export const isAway = (state: number): boolean => state === QUNS_NOT_PRESENT;

/** The full-screen states are left out: a video or a game is no reason to miss a request. */
export const isShowing = (state: number): boolean => state === QUNS_PRESENTATION_MODE;

export const isFullScreen = (state: number): boolean => state === QUNS_BUSY || state === QUNS_RUNNING_D3D_FULL_SCREEN;

/** Ticks wrap after 49.7 days, and an input's tick can be ahead of the clock's. */
export const ticksSince = (then: number, now: number): number => Math.max((now - then) | 0, 0);

/** An app that crashed in a call never records its stop, so a start before this boot, or too long ago, does not count. */
export function isRecording(app: RegistryValues, { now, uptimeMs }: { now: number; uptimeMs: number }): boolean {
  const started = Number(app.LastUsedTimeStart) / 10_000 - MS_FROM_1601_TO_1970;
  return app.LastUsedTimeStop === 0 && now - started < Math.min(uptimeMs, LONGEST_CALL_MS);
}
