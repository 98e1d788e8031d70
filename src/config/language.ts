import { english, korean, type Phrases } from '../message/phrases.ts';
import { once } from '../system/once.ts';
import type { Config } from './schema.ts';
import { platform } from '../platform/platform.ts';

const systemIsKorean = once(platform.prefersKorean);

export const languageOf = ({ language }: Config): 'en' | 'ko' =>
  language === 'auto' ? (systemIsKorean() ? 'ko' : 'en') : language;

export const phrasesOf = (config: Config): Phrases => (languageOf(config) === 'ko' ? korean : english);
