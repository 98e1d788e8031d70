import type { VNode } from 'preact';

const RING = 'M10 2a8 8 0 1 0 0 16a8 8 0 0 0 0-16Z';
const PATHS = {
  sessions:
    'M4.5 3.5h11a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-11a2 2 0 0 1-2-2v-9a2 2 0 0 1 2-2ZM6 7.5 8.5 10 6 12.5M10.5 12.5H14',
  notifications: 'M10 2.5a5 5 0 0 0-5 5v3.5l-1.5 3.5h13L15 11V7.5a5 5 0 0 0-5-5ZM8 15.5a2 2 0 0 0 4 0',
  quiet: 'M9 2.5a7.5 7.5 0 1 0 8.3 9.3A6.5 6.5 0 0 1 9 2.5Z',
  phone: 'M7 2h6a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2ZM8.5 15h3',
  agents: 'M7.5 2.5v4M12.5 2.5v4M4.5 6.5h11V9a5.5 5.5 0 0 1-11 0ZM10 14.5V18',
  health: 'M2 10.5h3.5l2.5-7 4 13 2.5-6H18',
  play: 'M6.5 4.5v11L15.5 10Z',
  chevron: 'm5.5 8 4.5 4.5L14.5 8',
  ok: `${RING}M6.5 10.2 9 12.7l4.5-5`,
  fault: `${RING}m-2.8 5.2 5.6 5.6m0-5.6-5.6 5.6`,
  warning: 'M10 2.5 18 17H2ZM10 8v4m0 2.3v.2',
  unknown: `${RING}M10 9v5m0-7.7v.2`,
  waiting: `${RING}M10 5.5V10l3 2`,
  working: 'M16.5 10a6.5 6.5 0 1 1-2-4.7l1.5 1.4M16.3 3v4h-4',
};

export type IconName = keyof typeof PATHS;

/** With no label, it is decoration. */
export const Icon = ({ name, label }: { name: IconName; label?: string }): VNode => (
  <svg class={`icon ${name}`} viewBox="0 0 20 20" role="img" aria-label={label} aria-hidden={!label}>
    <path d={PATHS[name]} />
  </svg>
);
