import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { State } from '../state.ts';
import { english, type Texts } from './english.ts';
import { korean } from './korean.ts';

export const StateContext = createContext<State>(undefined!);

export const textsIn = (language: string): Texts => (language.startsWith('ko') ? korean : english);

export function usePage(): State & { readonly texts: Texts } {
  const state = useContext(StateContext);
  return { ...state, texts: textsIn(state.language) };
}
