import { readValue, subkeys } from './registry.ts';

const KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss';

/** The user's WSL distributions, without those that container engines keep for themselves. */
export const wslDistributions = (): string[] =>
  subkeys(KEY)
    .map((id) => String(readValue(`${KEY}\\${id}`, 'DistributionName') ?? ''))
    .filter((name) => name && !/^(docker|rancher)-desktop|^podman/.test(name));
