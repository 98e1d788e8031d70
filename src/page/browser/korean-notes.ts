// The usual results of a test, and the usual errors, in Korean. The rest stay in the command line's English.
const PHRASES: readonly (readonly [english: string | RegExp, korean: string])[] = [
  [/^(toast|notification):/, '알림:'],
  [/^bell:/, '벨:'],
  [/^sound:/, '소리:'],
  [/^push to the webhook:/, '웹후크 푸시:'],
  [/^push to (\w+):/, '$1 푸시:'],
  [/^Fixed:/, '고침:'],
  ['shown by the notification server', '화면에 표시했습니다'],
  [/handed to Windows by .*/, 'Windows에 전달했습니다'],
  ['handed to Notification Center', '알림 센터에 전달했습니다'],
  ['there is no desktop here', '알림을 표시할 데스크톱이 없습니다'],
  ['rang in the terminal', '터미널에서 울렸습니다'],
  ['there is no terminal to ring', '울릴 터미널이 없습니다'],
  [/played chime, as (.*) cannot be played/, '$1 대신 차임을 재생했습니다'],
  [/: played (.*)/, ': 재생했습니다 ($1)'],
  ['nothing here can play a sound', '소리를 재생할 프로그램이 없습니다'],
  ['sound.volume is 0', '음량이 0입니다'],
  [/: sent\b/, ': 보냈습니다'],
  [/ after (\d+) tries/, ' ($1회 시도)'],
  [' through the proxy', ' (프록시 사용)'],
  ['no connection', '연결할 수 없습니다'],
  [/no answer within (\d+) s/, '$1초 동안 응답이 없습니다'],
  ['untrusted certificate', '신뢰할 수 없는 인증서입니다'],
  [/; check push\.\S+$/, '. 입력한 주소나 토큰을 확인하세요'],
  [
    /^(.*) is not installed, or not on the PATH\. Its hooks.*/,
    '$1 프로그램을 찾을 수 없습니다. 설치하면 훅이 작동합니다.',
  ],
  [/^.* has no toastbell hook\..*/, '훅이 없습니다. 먼저 에이전트 화면에서 에이전트를 켜세요.'],
  [
    /^The hook ran, but its event did not reach the notifier\..*/,
    '훅은 실행되었지만 알림이 전달되지 않았습니다. 상태 점검을 실행하세요.',
  ],
  [/^No live session has the id .*/, '이미 종료된 세션입니다.'],
  [/^(Failed to fetch|Load failed|NetworkError .*)$/, 'Toastbell에 연결할 수 없습니다. 설정 페이지를 다시 여세요.'],
];

export const koreanNote = (text: string): string =>
  PHRASES.reduce((told, [english, korean]) => told.replace(english, korean), text);
