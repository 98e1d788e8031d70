import { english, korean } from '../message/phrases.ts';

const en = {
  phrases: english,
  face: 'Segoe UI',
  status: { waiting: 'waiting', failed: 'failed', done: 'done', working: 'working', idle: 'idle' },
  count: (count: number, status: string) => `${count} ${status}`,
  now: 'now',
  sent: 'Sent',
  muted: 'muted',
  outOfReach: 'Out of reach',
  more: (count: number) => `${count} more`,
  backToTop: 'Back to the top',
  resume: 'Resume notifications',
  island: 'Show the island',
  modes: { attention: 'When I am needed', always: 'Always', never: 'Never' },
  settings: 'Settings',
};

const ko: typeof en = {
  phrases: korean,
  face: 'Malgun Gothic',
  status: { waiting: '대기 중', failed: '실패', done: '완료', working: '작업 중', idle: '쉬는 중' },
  count: (count, status) => `${status} ${count}`,
  now: '방금',
  sent: '보냈습니다',
  outOfReach: '연결 끊김',
  muted: '알림 꺼짐',
  more: (count) => `${count}개 더 보기`,
  backToTop: '맨 위로',
  resume: '알림 다시 켜기',
  island: '아일랜드 표시',
  modes: { attention: '확인이 필요할 때', always: '항상', never: '표시 안 함' },
  settings: '설정',
};

export const WORDS = { en, ko };
