import parseDuration from 'parse-duration';

const NUMBER_AND_UNIT = /(?:\d*\.)?\d+\s*([a-z]+)\s*(?:and\s+)?/giy;

const KOREAN_UNITS: Readonly<Record<string, string>> = { 일: 'd', 시간: 'h', 분: 'm', 초: 's' };

/** The seconds in "5m", "90 sec", "1h30" or "5분". Undefined for anything else, such as "1:30" or "1,5h". */
export function secondsIn(typed: string, unitOfBareNumber: 's' | 'm'): number | undefined {
  const text = typed.trim().replace(/\p{Script=Hangul}+/gu, (unit) => KOREAN_UNITS[unit] ?? unit);
  if (text && Number.isFinite(Number(text))) return Number(text) * (unitOfBareNumber === 'm' ? 60 : 1);
  // The library skips what it does not know, and joins the digits around a comma or a space.
  const rest = text.replace(NUMBER_AND_UNIT, (part, unit: string) => (parseDuration(`1${unit}`) ? '' : part));
  return /^\d*$/.test(rest) ? (parseDuration(text, 's') ?? undefined) : undefined;
}
