export const isWindows = process.platform === 'win32';
export const isMac = process.platform === 'darwin';

export const isWsl = (): boolean => process.platform === 'linux' && Boolean(process.env.WSL_DISTRO_NAME);

/** This system's path, of a program that keeps its files in another place on each. */
export const pathFor = (paths: { windows: string; macos?: string; linux: string }): string =>
  isWindows ? paths.windows : (isMac && paths.macos) || paths.linux;
