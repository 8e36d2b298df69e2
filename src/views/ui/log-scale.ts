const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

export const compactCount = (count: number): string =>
  count < 1000 ? String(count) : COMPACT.format(count).replace("K", "k");

/** On this scale one row among ten million still has a bar, and no rows have none. */
export const logHeight = (count: number): number => (count > 0 ? Math.log10(count) + 0.35 : 0);

/** The heights of at most four powers of ten up to `most`. */
export function logTicks(most: number): number[] {
  const powers = Math.floor(Math.log10(Math.max(1, most)));
  const stride = Math.ceil((powers + 1) / 4);
  return Array.from({ length: Math.floor(powers / stride) + 1 }, (_, at) => logHeight(10 ** (at * stride)));
}

export const logTickLabel = (height: number): string => compactCount(Math.round(10 ** (height - logHeight(1))));
