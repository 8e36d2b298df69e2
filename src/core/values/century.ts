/** Spreadsheets put two-digit years from 30 up in the 1900s, and most programs those from 69 up. */
const [SPREADSHEET_PIVOT, POSIX_PIVOT] = [30, 69];
export const USUAL_CENTURY_START = 1900 + SPREADSHEET_PIVOT;
/** A column that has no year for this long, or for nearly as long as anywhere, may well change century there. */
const WIDE_GAP_YEARS = 30;

export const fullYear = (twoDigits: number, centuryStart: number): number =>
  centuryStart + ((twoDigits - (centuryStart % 100) + 100) % 100);

function startOf(years: readonly number[]): number {
  const [first, last] = [years[0]!, years.at(-1)!];
  // The 2030s and 2040s are nearer than the 1930s and 1940s.
  if (first >= USUAL_CENTURY_START && last < 1950) return 1950;
  const gaps = years.map((after, at) => ({ before: years[at - 1] ?? last - 100, after }));
  const width = ({ before, after }: (typeof gaps)[number]): number => after - before;
  const widest = gaps.reduce((best, gap) => (width(gap) > width(best) ? gap : best));
  const isWide = (gap: typeof widest): boolean => width(gap) > Math.min(WIDE_GAP_YEARS, 0.75 * width(widest));
  const cut = gaps.find((gap) => isWide(gap) && gap.before < 1900 + POSIX_PIVOT) ?? widest;
  if (cut === gaps[0]) return USUAL_CENTURY_START;
  return cut.before < 1900 + POSIX_PIVOT ? cut.before + 1 : cut.after - (cut.after >= 2000 ? 100 : 0);
}

/**
 * The first of the hundred years in which a column's two-digit years fall. The century changes where the column has a
 * gap, so that 29 and 32 stay neighbours. It is a guess where programs disagree, or where it differs from them all.
 */
export function chooseCentury(twoDigitYears: ReadonlySet<number>): { centuryStart: number; isCenturyGuessed: boolean } {
  const years = [...twoDigitYears].map((year) => fullYear(year, USUAL_CENTURY_START)).toSorted((a, b) => a - b);
  const centuryStart = startOf(years);
  const isCenturyGuessed = years.some(
    (year) => year < 1900 + POSIX_PIVOT || fullYear(year % 100, centuryStart) !== year,
  );
  return { centuryStart, isCenturyGuessed };
}
