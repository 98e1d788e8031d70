import type { Finding } from '../../agents/finding.ts';

/** The variable silences the hooks of every agent that is started from this shell. */
export const checkDisabled = (): Finding[] =>
  process.env.TOASTBELL_DISABLE === '1'
    ? [{ id: 'disabled', status: 'fault', message: 'TOASTBELL_DISABLE=1 silences the hooks.', fix: 'Unset it.' }]
    : [];
