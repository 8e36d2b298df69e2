import { columnFinder } from "../names.ts";
import type { ColumnProfile } from "../profile/types.ts";
import type { Recipe } from "../recipe/schema.ts";
import { isNumberType, type ValueReading } from "../values/reading.ts";
import type { Both } from "./match-rows.ts";

/** What one file knows of a column. */
export interface KnownColumn extends Pick<ColumnProfile, "reading" | "count" | "distinct" | "isEstimated"> {
  column: number;
  name: string;
  /** Nothing in the file settles its decimal mark. */
  isDecimalGuessed: boolean;
}

/** The columns that both files have, in the order of the new one. They pair by name, and then by aliases. */
export function sharedColumns<T extends { name: string }>(columns: Both<readonly T[]>, recipe: Recipe): Both<T>[] {
  const olds = new Map<T, T>();
  const free = new Set(columns.old);
  const pairBy = (namesOf: (name: string) => readonly string[], isExact = false): void => {
    const left = [...free];
    const find = columnFinder(left.map(({ name }) => name));
    for (const column of columns.new) {
      const found = (olds.has(column) ? [] : namesOf(column.name)).map((name) => left[find(name) ?? -1]);
      const old = found.find((each) => each && free.has(each) && (!isExact || each.name === column.name));
      if (old && free.delete(old)) olds.set(column, old);
    }
  };
  pairBy((name) => [name], true);
  pairBy((name) => [name]);
  pairBy((name) => namesOf(recipe, name));
  return columns.new.flatMap((column) => (olds.has(column) ? { old: olds.get(column)!, new: column } : []));
}

/** A name, and all the others that the recipe gives its column. */
export function namesOf({ columns = [] }: Recipe, name: string): string[] {
  const lists = columns.map((column) => [column.name, ...((column as { aliases?: string[] }).aliases ?? [])]);
  return [name, ...lists.filter((names) => columnFinder(names)(name) !== undefined).flat()];
}

const unitOf = ({ prefix, suffix }: ValueReading): string => (prefix + suffix).trim();

/**
 * How each file's cells are read for comparing. A type that either file shows holds for both, so that a few stray values
 * do not change the rest. What a file leaves to a guess is read as the other has it, so that equal texts stay equal.
 */
export function sharedReadings(pair: Both<KnownColumn>): Both<ValueReading> {
  const [older, newer] = [pair.old.reading, pair.new.reading];
  const types = [older.type, newer.type];
  const type = types.includes("date")
    ? "date"
    : types.includes("boolean")
      ? "boolean"
      : types.some(isNumberType)
        ? "number"
        : "text";
  const units = new Set([unitOf(older), unitOf(newer)].filter(Boolean));
  const readingOf = (own: KnownColumn): ValueReading => {
    const settled = (isGuess: (column: KnownColumn) => boolean | undefined, isUsable = (_: KnownColumn) => true) =>
      (
        [own, pair.new, pair.old].find((each) => isUsable(each) && !isGuess(each)) ??
        [pair.new, pair.old].find(isUsable) ??
        own
      ).reading;
    const hasDates = ({ reading }: KnownColumn): boolean => reading.type === "date";
    const { prefix, suffix } =
      units.size > 1 ? { prefix: "", suffix: "" } : ([own.reading, older, newer].find(unitOf) ?? own.reading);
    return {
      type,
      decimal: settled(({ isDecimalGuessed }) => isDecimalGuessed).decimal,
      dateFormat: settled(({ reading }) => reading.isOrderGuessed, hasDates).dateFormat,
      centuryStart: settled(
        ({ reading }) => reading.isCenturyGuessed,
        ({ reading }) => reading.centuryStart !== undefined,
      ).centuryStart,
      prefix,
      suffix,
    };
  };
  return { old: readingOf(pair.old), new: readingOf(pair.new) };
}
