import { closest, distance } from "fastest-levenshtein";
import { quoted } from "./wording.ts";

/** What is left of a name when letter case, surrounding space and Unicode form are ignored. */
export const looseName = (name: string): string => name.trim().normalize("NFC").toLowerCase();

/** Finds a recipe's name among the columns: exactly, else loosely. */
export function columnFinder(names: readonly string[]): (name: string) => number | undefined {
  const exact = new Map(names.map((name, column) => [name, column]));
  let loose: Map<string, number> | undefined;
  return (name) => {
    if (exact.has(name)) return exact.get(name);
    loose ??= new Map(names.map((each, column) => [looseName(each), column] as const).toReversed());
    return loose.get(looseName(name));
  };
}

/** Gives each column the entry that names it. An exact name wins over a loose one. */
export function byColumn<T>(names: readonly string[], entries: Iterable<readonly [string, T]>): Map<number, T> {
  const find = columnFinder(names);
  const found = new Map<number, T>();
  for (const [name, value] of entries) {
    const column = find(name);
    if (column !== undefined && (names[column] === name || !found.has(column))) found.set(column, value);
  }
  return found;
}

export const closestName = (name: string, names: readonly string[]): string | undefined => closest(name, names);

/** A further sentence about a column that the file lacks, if a header is alike enough to be its new name. */
export function similarHeaderHint(name: string, headers: readonly string[]): string {
  const wanted = looseName(name);
  const similar = headers.filter((header) => {
    const [shorter, longer] = [wanted, looseName(header)].toSorted((a, b) => a.length - b.length) as [string, string];
    return distance(shorter, longer) <= longer.length / 2 || (shorter.length > 2 && longer.includes(shorter));
  });
  return similar.length > 0 ? ` The closest header is ${quoted(closest(name, similar))}.` : "";
}

/** Ends a message about a name that is not among these. */
export const closestHint = (name: string, names: readonly string[]): string =>
  `The closest is ${quoted(closestName(name, names) ?? "")}`;

/** Trims names, names the empty ones by position, and gives repeats the first suffix that is used nowhere. */
export function uniqueNames(header: readonly string[]): string[] {
  const trimmed = header.map((name) => name.trim());
  const used = new Set(trimmed);
  const given = new Set<string>();
  const nextSuffix = new Map<string, number>();
  return trimmed.map((own, column) => {
    const base = own || `column_${column + 1}`;
    let name = base;
    if (given.has(name) || (own === "" && used.has(name))) {
      let suffix = nextSuffix.get(base) ?? 2;
      while (used.has(`${base}_${suffix}`)) suffix++;
      nextSuffix.set(base, suffix + 1);
      name = `${base}_${suffix}`;
    }
    used.add(name);
    given.add(name);
    return name;
  });
}

const IDENTIFIER_NAME =
  /(^|[\W_])(id|key|code|no|nr|num|number|index|row|serial|uuid)$|^(id|unnamed)([\W_]|$)|^column_1$/i;

/** Such as `order_id` or `postalCode`. Its numbers are labels, and not amounts. */
export const isNamedAsIdentifier = (name: string): boolean =>
  IDENTIFIER_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
