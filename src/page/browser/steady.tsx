// A click on a button that has just appeared or moved was meant for whatever was there before.
import type { ComponentProps, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { TOO_SOON_MS } from '../../transport/protocol.ts';
import type { Button } from './parts.tsx';

/** A `Button` that ignores the pointer until it has stood still for a moment. Give it a `key` that names its work. */
export function SteadyButton({ task, work, ...attributes }: ComponentProps<typeof Button>): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const [isSteady, setSteady] = useState(false);
  useLayoutEffect(() => watchPlace(button.current!, setSteady), []);
  // A click without a count comes from the keyboard, which stays with the button that it was on.
  const onClick = ({ detail }: MouseEvent): unknown => task.isBusy || (detail > 0 && !isSteady) || task.run(work);
  return (
    <button type="button" ref={button} aria-disabled={task.isBusy || !isSteady} onClick={onClick} {...attributes} />
  );
}

/** Only a change of the page counts as a move: whoever scrolls or resizes sees it coming. Returns how to stop. */
function watchPlace(element: Element, setSteady: (isSteady: boolean) => void): () => void {
  const placeNow = (): string => {
    const { x, y } = element.getBoundingClientRect();
    return `${Math.round(x)} ${Math.round(y)}`;
  };
  let place = placeNow();
  let timer = setTimeout(() => setSteady(true), TOO_SOON_MS);
  const changes = new MutationObserver(() => {
    if (placeNow() === place) return;
    place = placeNow();
    setSteady(false);
    clearTimeout(timer);
    timer = setTimeout(() => setSteady(true), TOO_SOON_MS);
  });
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  const stop = new AbortController();
  for (const name of ['scroll', 'resize']) addEventListener(name, () => (place = placeNow()), { signal: stop.signal });
  return () => {
    changes.disconnect();
    stop.abort();
    clearTimeout(timer);
  };
}
