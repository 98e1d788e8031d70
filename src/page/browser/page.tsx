import { render, type VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { State } from '../state.ts';
import { boardTextsIn } from './board/texts.ts';
import { ConfigWarning } from './config-warning.tsx';
import { type Ending, follow } from './connection.ts';
import { StateContext, textsIn, usePage } from './context.ts';
import { Icon } from './icon.tsx';
import { SavedSign, UnsavedWarnings } from './saving.tsx';
import { Agents } from './views/agents.tsx';
import { Health } from './views/health.tsx';
import { Notifications } from './views/notifications.tsx';
import { Phone } from './views/phone.tsx';
import { Quiet } from './views/quiet.tsx';
import { Sessions } from './views/sessions.tsx';

const VIEWS = {
  sessions: Sessions,
  notifications: Notifications,
  quiet: Quiet,
  phone: Phone,
  agents: Agents,
  health: Health,
};
const names = Object.keys(VIEWS) as (keyof typeof VIEWS)[];
const viewInAddress = (): keyof typeof VIEWS => names.find((name) => location.hash === `#${name}`) ?? 'sessions';

function Page(): VNode {
  const { texts, sessions, version } = usePage();
  const [current, setCurrent] = useState(viewInAddress);
  useLayoutEffect(() => addEventListener('hashchange', () => setCurrent(viewInAddress())), []);
  useLayoutEffect(() => {
    // A screen reader then reads the new view, and Tab goes on from its top.
    if (location.hash) document.querySelector('h1')?.focus();
    scrollTo(0, 0);
  }, [current]);
  useEffect(() => void (document.title = `${texts.views[current]} – Toastbell`), [texts, current]);
  const waiting = sessions.filter(({ state }) => state === 'waiting').length;
  const View = VIEWS[current];
  return (
    <>
      <nav>
        <div class="brand">
          <img src="icon.png" alt="" />
          <div>
            <b>Toastbell</b>
            <div class="help">{version}</div>
          </div>
        </div>
        {names.map((name) => (
          <a href={`#${name}`} aria-current={name === current ? 'page' : undefined}>
            <Icon name={name} />
            {texts.views[name]}
            {name === 'sessions' && waiting > 0 && (
              <span class="badge" role="img" aria-label={texts.waitingCount(waiting)}>
                {waiting}
              </span>
            )}
          </a>
        ))}
      </nav>
      <main>
        <h1 tabIndex={-1}>{texts.views[current]}</h1>
        <ConfigWarning />
        <UnsavedWarnings />
        <View />
        <SavedSign />
      </main>
    </>
  );
}

let language = navigator.language;

function show(state: State): void {
  document.documentElement.lang = language = state.language;
  document.documentElement.style.setProperty('--system-accent', state.accent ?? null);
  render(
    <StateContext.Provider value={state}>
      <Page />
    </StateContext.Provider>,
    document.body,
  );
}

function showEnd(ending: Ending): void {
  const [{ ended, endedHelp }, { barred, barredHelp }] = [textsIn(language), boardTextsIn(language)];
  document.documentElement.lang = language;
  render(
    <main class="empty">
      <img src="icon.png" alt="" />
      <h1>{ending === 'barred' ? barred : ended}</h1>
      <p role="alert">{ending === 'barred' ? barredHelp : endedHelp}</p>
    </main>,
    document.body,
  );
}

follow(show).then(showEnd, () => showEnd('expired'));
