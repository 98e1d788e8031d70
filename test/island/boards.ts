// Boards for the island's tests and screenshots.
import type { Board, Row } from '../../src/island/status.ts';
import type { Button, IslandState } from '../../src/transport/protocol.ts';

export const NOW = Date.parse('2026-01-05T12:00:00Z');

export const row = (project: string, state: Row['state'], minutes = 0, more: Partial<Row> = {}): Row => ({
  id: project,
  project,
  state,
  since: new Date(NOW - minutes * 60_000).toISOString(),
  agent: 'Claude',
  folder: '',
  request: '',
  task: '',
  isMuted: false,
  isUnsure: false,
  requests: [],
  ...more,
});

/** A choice that is not one of the usual three is an option. Its token is the text, a colon and the choice. */
export function asks(text: string, choices = ['allow', 'deny', 'review'], isSent = false): Partial<Row> {
  const buttons = choices.map((name) => ({
    token: `${text}:${name}`,
    ...(/^(allow|deny|review)$/.test(name) ? { choice: name } : { choice: 'reply', label: name }),
  }));
  return { request: text, requests: [{ id: text, text, isSent, buttons: buttons as Button[] }] };
}

export const board = (rows: Row[], island: Partial<IslandState> = {}): Board => ({
  rows,
  snoozedUntil: 0,
  canAnswer: true,
  island: {
    show: 'attention',
    hotkey: '',
    language: 'en',
    isPaused: false,
    unseen: rows.filter(({ request }) => request).map(({ id }) => id),
    inFront: [],
    ...island,
  },
});

export const everyday = [
  row('shop', 'waiting', 4, { task: 'Fix the rounding in the checkout', ...asks('Run: npm test -- checkout') }),
  row('billing-api', 'waiting', 1, {
    agent: 'Codex',
    task: 'Add retries to the invoice export',
    ...asks('Which queue should the retries use?', ['Redis', 'Postgres', 'review']),
  }),
  row('docs', 'done', 2, {
    agent: 'Gemini',
    task: 'Update the install guide',
    request: 'The guide now covers the MSI.',
  }),
  row('mobile', 'working', 12, { task: 'Move the settings screen to the new navigation' }),
];

export const korean = [
  row('쇼핑몰', 'waiting', 4, { task: '결제 금액 반올림 오류 수정', ...asks('실행: npm test -- checkout') }),
  row('billing-api', 'waiting', 1, {
    agent: 'Codex',
    ...asks('어느 큐를 사용할까요?', ['Redis', '새로 만들기', 'review']),
  }),
  row('문서', 'done', 2, { agent: 'Gemini', request: '설치 안내서에 MSI 설명을 추가했습니다.' }),
  row('mobile', 'working', 75, { task: '설정 화면을 새 내비게이션으로 옮기기' }),
];

export const unusual = [
  row('shop', 'waiting', 0, asks('Run: git push origin main', [], true)),
  row('infra', 'waiting', 130, { agent: 'Gemini', isUnsure: true, ...asks('Edit: terraform/main.tf', []) }),
  row('search', 'failed', 7, { agent: 'Copilot', request: 'The rate limit was reached.' }),
  row('notes', 'done', 48, { agent: 'Qwen', isMuted: true }),
];

const LONG = 'a-very-long-project-name-that-goes-on-and-on-and-on';
export const crowded = [
  row(LONG, 'waiting', 1500, {
    agent: 'Antigravity',
    task: 'Rewrite the whole of the importer, and keep every old format working while you do it',
    ...asks(`Run: ${'docker compose run --rm importer --source /data/archive && '.repeat(6)}`),
  }),
  ...Array.from({ length: 19 }, (_, index) =>
    row(`service-${index + 1}`, (['working', 'done', 'failed'] as const)[index % 3]!, index * 7, {
      request: index % 6 === 1 ? 'All 214 tests pass.' : '',
    }),
  ),
];
