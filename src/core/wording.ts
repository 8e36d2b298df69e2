/** Numbers as the page, the command line and their messages write them. */

export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** One decimal. A gap is never rounded away: only exactly 1 is "100.0%", and only exactly 0 is "0.0%". */
export function formatPercent(share: number | null): string {
  if (share === null) return "–";
  if (share > 0 && share < 0.0005) return "<0.1%";
  return `${(share < 1 ? Math.min(share * 100, 99.9) : share * 100).toFixed(1)}%`;
}

/** A row score with three decimals; "1.000" only for exactly 1. A half rounds up, whatever the float's noise. */
export const formatScore = (score: number): string => ((score < 1 ? Math.min(score, 0.999) : score) + 1e-9).toFixed(3);

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return plural(bytes, "byte");
  const units = ["kB", "MB", "GB", "TB"];
  let [size, unit] = [bytes / 1000, 0];
  for (; Math.round(size) >= 1000 && unit < units.length - 1; unit++) size /= 1000;
  return `${size.toFixed(size < 9.95 ? 1 : 0)} ${units[unit]}`;
}

/** At most `length` code units, and never half a character. */
export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;

/** Users' text inside a message: quoted, on one line, and short. */
export const quoted = (text: string): string => JSON.stringify(shortened(text, 60));

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(items: readonly string[], total = items.length, most = 5): string {
  const shown = items.slice(0, most);
  if (total > shown.length) return `${shown.join(", ")} and ${formatCount(total - shown.length)} more`;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** Such as "12 cells (3 guessed)". */
export const filledCells = (filled: number, guessed = 0): string =>
  plural(filled, "cell") + (guessed > 0 ? ` (${formatCount(guessed)} guessed)` : "");

/** "a, b or c". */
export const alternatives = (items: readonly string[]): string =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" or ");
