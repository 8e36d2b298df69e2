import { folded } from "../filter/fold.ts";

/** Where a search finds its text in a cell, as offsets into the cell as it is written. */
export function matchRanges(cell: string, text: string): [start: number, end: number][] {
  const [needle, haystack] = [folded(text), folded(cell)];
  if (needle === "" || !haystack.includes(needle)) return [];
  // Folding changes lengths, so each folded unit notes the letter, with its accents, that it came from.
  const letters = [...cell.matchAll(/.\p{Mn}*/gsu)].flatMap(({ 0: letter, index }) =>
    Array.from({ length: folded(letter).length }, () => [index, index + letter.length] as const),
  );
  const ranges: [number, number][] = [];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
    const [start, end] = [letters[at]![0], letters[at + needle.length - 1]![1]];
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = end;
    else ranges.push([start, end]);
  }
  return ranges;
}
