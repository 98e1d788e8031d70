import parseDuration from 'parse-duration';

const NUMBER_AND_UNIT = /(?:\d*\.)?\d+\s*([a-z]+)\s*(?:and\s+)?/giy;

/** The seconds in "5m", "90 sec" or "1h30". Undefined for anything else, such as "1:30" or "1,5h". */
export function secondsIn(typed: string, unitOfBareNumber: 's' | 'm'): number | undefined {
  const text = typed.trim();
  if (text && Number.isFinite(Number(text))) return Number(text) * (unitOfBareNumber === 'm' ? 60 : 1);
  // The library skips what it does not know, and joins the digits around a comma or a space.
  const rest = text.replace(NUMBER_AND_UNIT, (part, unit: string) => (parseDuration(`1${unit}`) ? '' : part));
  return /^\d*$/.test(rest) ? (parseDuration(text, 's') ?? undefined) : undefined;
}
