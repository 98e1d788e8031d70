import type { AlertKind, Detail } from './detail.ts';

export interface Phrases {
  readonly state: Readonly<Record<AlertKind, string>>;
  /** The body where the request is unknown. */
  readonly plain: Readonly<Record<AlertKind, string>>;
  readonly lead: Readonly<Record<Detail['action'], string>>;
  readonly units: readonly [hours: string, minutes: string, seconds: string];
  requests(count: number): string;
  turns(count: number): string;
  took(duration: string): string;
  exitCode(code: number): string;
  waited(duration: string): string;
  stillWaiting(count: number): string;
  haveNews(count: number): string;
  /** Starts the title of a made-up alert. */
  readonly test: string;
  readonly commandRuns: string;
  readonly mayBeAnswered: string;
  readonly goToSession: string;
  readonly snooze: string;
  readonly tabClosed: string;
  isFar(machine: string, isOutOfReach: boolean): string;
  readonly choices: Readonly<Record<'allow' | 'always' | 'deny' | 'reply' | 'review', string>>;
  readonly notAnswered: string;
  readonly requestOver: string;
  readonly answerSent: string;
  readonly buttonsGone: string;
  readonly botInUse: Readonly<Record<'title' | 'body', string>>;
}

export const english: Phrases = {
  state: { approval: 'needs approval', question: 'has a question', done: 'finished', failed: 'failed' },
  plain: {
    approval: 'Waiting for you in the terminal.',
    question: 'Waiting for your answer in the terminal.',
    done: 'Ready for your next prompt.',
    failed: 'The turn ended with an error.',
  },
  lead: {
    run: 'Run',
    edit: 'Edit',
    create: 'Create',
    write: 'Write',
    tool: 'Use tool',
    fetch: 'Fetch',
    plan: 'Approve the plan',
    sandbox: 'Widen the sandbox',
    say: '',
    answer: '',
  },
  units: [' h', ' min', ' s'],
  requests: (count) => `${count} requests`,
  turns: (count) => `${count} turns`,
  took: (duration) => `Took ${duration}`,
  exitCode: (code) => `Exit code ${code}`,
  waited: (duration) => `Waiting for ${duration}`,
  stillWaiting: (count) => `${count} sessions are still waiting`,
  haveNews: (count) => `${count} sessions have news`,
  test: 'Test',
  commandRuns: 'A command still runs',
  mayBeAnswered: 'May have been answered',
  goToSession: 'Go to the terminal',
  snooze: 'Snooze 30 min',
  tabClosed: 'That terminal has been closed',
  isFar: (machine, isOutOfReach) =>
    isOutOfReach
      ? `${machine} is out of reach`
      : `Switch to your terminal for ${machine}, as toastbell cannot tell which it is`,
  choices: { allow: 'Allow', always: 'Always allow', deny: 'Deny', reply: 'Send', review: 'Review' },
  notAnswered: 'Nothing was answered',
  requestOver: 'That button is out of date. If the agent still waits, answer in its terminal.',
  answerSent: 'Sent',
  buttonsGone: 'This can no longer be answered here.',
  botInUse: {
    title: "Telegram's buttons do not work",
    body: 'Another program or computer reads the same bot. Give toastbell a bot of its own.',
  },
};

export const korean: Phrases = {
  state: { approval: '승인 필요', question: '질문 있음', done: '완료', failed: '실패' },
  plain: {
    approval: '터미널에서 응답을 기다리고 있습니다.',
    question: '터미널에서 답변을 기다리고 있습니다.',
    done: '다음 요청을 기다리고 있습니다.',
    failed: '작업이 오류로 끝났습니다.',
  },
  lead: {
    run: '실행',
    edit: '수정',
    create: '만들기',
    write: '쓰기',
    tool: '도구 사용',
    fetch: '가져오기',
    plan: '계획 승인',
    sandbox: '샌드박스 확장',
    say: '',
    answer: '',
  },
  units: ['시간', '분', '초'],
  requests: (count) => `요청 ${count}건`,
  took: (duration) => `${duration} 걸림`,
  turns: (count) => `${count}회`,
  exitCode: (code) => `종료 코드 ${code}`,
  waited: (duration) => `${duration}째 대기 중`,
  stillWaiting: (count) => `세션 ${count}개가 아직 기다리고 있습니다`,
  haveNews: (count) => `세션 ${count}개에 새 소식이 있습니다`,
  test: '테스트',
  commandRuns: '아직 실행 중인 명령이 있습니다',
  mayBeAnswered: '이미 응답했을 수 있습니다',
  goToSession: '터미널로 이동',
  snooze: '30분 동안 끄기',
  tabClosed: '해당 터미널은 이미 닫혔습니다',
  isFar: (machine, isOutOfReach) =>
    isOutOfReach ? `${machine}에 연결할 수 없습니다` : `어느 창인지 알 수 없으니 ${machine} 터미널로 직접 이동하세요`,
  choices: { allow: '허용', always: '항상 허용', deny: '거부', reply: '보내기', review: '검토' },
  notAnswered: '응답이 전달되지 않았습니다',
  requestOver: '이미 만료된 버튼입니다. 에이전트가 아직 기다리고 있다면 터미널에서 응답하세요.',
  answerSent: '보냄',
  buttonsGone: '이제 여기서는 응답할 수 없습니다.',
  botInUse: {
    title: 'Telegram 버튼을 쓸 수 없습니다',
    body: '다른 프로그램이나 컴퓨터가 같은 봇을 쓰고 있습니다. toastbell 전용 봇을 만드세요.',
  },
};
