import { win32 } from './win32.ts';

const GetUserDefaultUILanguage = win32('kernel32', 'uint16_t GetUserDefaultUILanguage()');
const KOREAN = 0x412;

export const displayLanguageIsKorean = (): boolean => GetUserDefaultUILanguage() === KOREAN;
