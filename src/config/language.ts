import { english, korean, type Phrases } from '../message/phrases.ts';
import { once } from '../system/once.ts';
import { displayLanguageIsKorean } from '../platform/windows/language.ts';
import { hasWin32 } from '../platform/windows/win32.ts';
import type { Config } from './schema.ts';

// On Windows, Node's locale is the regional format, which may differ from the display language.
const systemIsKorean = once(() =>
  hasWin32() ? displayLanguageIsKorean() : new Intl.Collator().resolvedOptions().locale.startsWith('ko'),
);

export const languageOf = ({ language }: Config): 'en' | 'ko' =>
  language === 'auto' ? (systemIsKorean() ? 'ko' : 'en') : language;

export const phrasesOf = (config: Config): Phrases => (languageOf(config) === 'ko' ? korean : english);
