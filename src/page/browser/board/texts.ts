import type { Part } from '../../../agents/answer.ts';
import { usePage } from '../context.ts';

const english = {
  parts: {
    command: 'Command',
    reason: 'Reason',
    folder: 'Folder',
    file: 'File',
    diff: 'Changes',
    tool: 'Tool',
    arguments: 'Arguments',
    plan: 'Plan',
  } satisfies Record<Part['kind'], string>,
  allow: 'Allow',
  deny: 'Deny',
  always: 'Always allow',
  reply: 'Send answer',
  savesRule: 'Saves this rule:',
  denyWords: 'If you deny, say what to do instead (optional)',
  ownAnswer: 'Your own answer',
  chooseAny: 'Choose any',
  show: 'Show request',
  hidden: 'Details are hidden.',
  reveal: 'Reveal',
  masked: 'A part that looks like a secret is masked. Reveal it before you answer.',
  tooLong: 'This request is too long to show here. Read it in the terminal.',
  sent: 'Sent. Waiting for the agent to confirm.',
  muted: 'Muted',
  outOfReach: 'Out of reach',
  outcomes: {
    stale: 'That request was already over, so nothing was answered.',
    early: 'Nothing was answered. Press it again.',
    incomplete: 'Answer every question first.',
    refused: 'Nothing was answered, as an agent has started this page.',
  },
  notReached: {
    partly: 'Only part of the way there. Choose its tab or pane yourself.',
    closed: 'Its terminal has been closed. Resume the session in a new one.',
    failed: 'Could not go there. Switch to its terminal yourself; Health may say why.',
  },
  unheard: (agent: string): string => `Sessions of ${agent} may be missing`,
  unheardHelp: 'Its hooks need repair. Open Agents to see why.',
  stopped: 'The notifier is stopped',
  stoppedHelp: 'This list may be out of date, and nothing can be answered. If it does not start again, see Health.',
  agentsPage: 'This page cannot answer requests',
  agentsPageHelp:
    'An agent started it, and an agent must not approve itself. Run "toastbell settings" in a terminal of your own.',
  barred: 'An agent started this browser',
  barredHelp: 'An agent must not approve itself. Close the browser, and run "toastbell settings" again.',
};

const korean: typeof english = {
  parts: {
    command: '명령',
    reason: '이유',
    folder: '폴더',
    file: '파일',
    diff: '변경 내용',
    tool: '도구',
    arguments: '인수',
    plan: '계획',
  },
  allow: '허용',
  deny: '거부',
  always: '항상 허용',
  reply: '답변 보내기',
  savesRule: '저장되는 규칙:',
  denyWords: '거부할 때 대신 할 일 (선택 사항)',
  ownAnswer: '직접 입력',
  chooseAny: '여러 개 선택 가능',
  show: '요청 보기',
  hidden: '세부 정보가 숨겨져 있습니다.',
  reveal: '표시',
  masked: '비밀 정보로 보이는 부분을 가렸습니다. 답하기 전에 표시해서 확인하세요.',
  tooLong: '요청이 너무 길어 여기에 표시할 수 없습니다. 터미널에서 확인하세요.',
  sent: '보냈습니다. 에이전트의 확인을 기다리는 중입니다.',
  outOfReach: '연결 끊김',
  muted: '알림 꺼짐',
  outcomes: {
    stale: '이미 끝난 요청이라 아무 답도 보내지 않았습니다.',
    early: '답을 보내지 않았습니다. 다시 누르세요.',
    incomplete: '먼저 모든 질문에 답하세요.',
    refused: '에이전트가 연 페이지라 답을 보내지 않았습니다.',
  },
  notReached: {
    partly: '끝까지 이동하지 못했습니다. 탭이나 창을 직접 선택하세요.',
    closed: '터미널이 닫혔습니다. 새 터미널에서 세션을 이어 가세요.',
    failed: '이동하지 못했습니다. 터미널로 직접 전환하세요. 원인은 상태 점검에서 확인할 수 있습니다.',
  },
  unheard: (agent) => `${agent} 세션이 표시되지 않을 수 있습니다`,
  unheardHelp: '훅을 복구해야 합니다. 에이전트 화면에서 원인을 확인하세요.',
  stopped: '알림 프로세스가 멈췄습니다',
  stoppedHelp: '목록이 최신이 아닐 수 있고 요청에 답할 수 없습니다. 다시 시작되지 않으면 상태 점검을 확인하세요.',
  agentsPage: '이 페이지에서는 요청에 답할 수 없습니다',
  agentsPageHelp:
    '에이전트가 연 페이지이며, 에이전트는 스스로를 승인할 수 없습니다. 터미널에서 "toastbell settings"를 직접 실행하세요.',
  barred: '에이전트가 실행한 브라우저입니다',
  barredHelp: '에이전트는 스스로를 승인할 수 없습니다. 브라우저를 닫고 "toastbell settings"를 다시 실행하세요.',
};

export const boardTextsIn = (language: string): typeof english => (language.startsWith('ko') ? korean : english);

export const useBoardTexts = (): typeof english => boardTextsIn(usePage().language);
