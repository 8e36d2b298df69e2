import { seededRandom } from "../random.ts";

/** All rows, or one from each of `most` equal stretches, in file order. The same every time. */
export function sampleRows(rowCount: number, most: number): number[] {
  const random = seededRandom(1);
  const count = Math.min(rowCount, most);
  const edge = (stretch: number): number => Math.floor((stretch * rowCount) / count);
  return Array.from(
    { length: count },
    (_, stretch) => edge(stretch) + Math.floor(random() * (edge(stretch + 1) - edge(stretch))),
  );
}
