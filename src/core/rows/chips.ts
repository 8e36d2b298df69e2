import { type FilterCondition, type FilterValue, testsOf } from "../filter/condition.ts";
import { columnFinder } from "../names.ts";
import { KEPT_CHARACTERS } from "../profile/value-table.ts";
import type { Focus } from "./focus.ts";

/** One of the grid's filters, which must all hold. A condition needs no label, since it describes itself. */
export interface Chip {
  focus: Focus;
  label?: string | undefined;
  /** A step made its condition's column. It lets every row through in a table that lacks the column. */
  needsStep?: boolean | undefined;
}

export const isSameFocus = (one: Focus, other: Focus): boolean => JSON.stringify(one) === JSON.stringify(other);

/** As a condition, which a recipe can hold, wherever one picks the same cells. */
export function asCondition(focus: Focus, names: readonly string[]): Focus {
  if (focus.cell?.test.is !== "text") return focus;
  const { text } = focus.cell.test;
  // A long value is listed by its start alone.
  const isCut = text.length >= KEPT_CHARACTERS - 1 && text.endsWith("…");
  return isCut ? focus : { condition: { column: names[focus.cell.column]!, in: [text] } };
}

/** The column whose values a focus looks at. */
const valueColumn = ({ condition, cell, group, breaking }: Focus, names: readonly string[]): number | undefined =>
  condition ? names.indexOf(condition.column) : (cell?.column ?? group?.column ?? breaking);

/** The column that the grid should bring into view. */
export function focusedColumn(focus: Focus, names: readonly string[]): number | undefined {
  const rule = focus.violating;
  const ruled = rule && (rule.check === "unique" ? rule.columns?.[0] : rule.column);
  const name = focus.problems?.names[0]?.column ?? ruled;
  if (name !== undefined) return columnFinder(names)(name);
  return focus.invalid ?? focus.unusable ?? focus.missing?.[0] ?? valueColumn(focus, names);
}

function gapsAndValues(focus: Focus, names: readonly string[]): { gaps: number[]; values: number[] } {
  const [column, { missing = [], notMissing = [] }] = [valueColumn(focus, names), focus];
  const own = column === undefined ? [] : [column];
  return focus.condition?.present === false || focus.group?.values.includes(null)
    ? { gaps: [...missing, ...own], values: notMissing }
    : { gaps: missing, values: [...notMissing, ...own] };
}

/** Whether a filter picks some of a column's values outright, as a click on a bar does. */
const isChoice = ({ cell, group, condition }: Focus): boolean =>
  Boolean(cell ?? group ?? condition?.in) || (condition?.min !== undefined && condition.max !== undefined);

/** Whether the two are alternatives, so that holding both would leave no rows or say one thing twice. */
function replaces(added: Focus, old: Focus, names: readonly string[]): boolean {
  if (
    (["bin", "rows", "times", "violating", "invalid", "problems"] as const).some(
      (kind) => added[kind] !== undefined && old[kind] !== undefined,
    )
  )
    return true;
  const [one, other] = [gapsAndValues(added, names), gapsAndValues(old, names)];
  if (one.gaps.some((at) => other.values.includes(at)) || other.gaps.some((at) => one.values.includes(at))) return true;
  if (valueColumn(added, names) !== valueColumn(old, names)) return false;
  if (isChoice(added) && isChoice(old)) return true;
  if (!added.condition || !old.condition) return false;
  const tests = testsOf(old.condition).join();
  if (tests === "notIn" && added.condition.in) return true;
  return tests === testsOf(added.condition).join() && tests !== "contains" && tests !== "matches";
}

/** The values of a condition that has nothing but this list. */
export const onlyList = (
  condition: FilterCondition | undefined,
  column: string,
  list: "in" | "notIn",
): FilterValue[] | undefined =>
  condition?.column === column && testsOf(condition).join() === list ? condition[list] : undefined;

/** Excluding a value adds to those already excluded, or takes it from those chosen. */
function withExclusion(chips: readonly Chip[], column: string, excluded: FilterValue[]): Chip[] {
  const listOf = (list: "in" | "notIn"): FilterValue[] =>
    chips.flatMap(({ focus }) => onlyList(focus.condition, column, list) ?? []);
  const left = listOf("in").filter((value) => !excluded.includes(value));
  const condition =
    left.length > 0 && left.length < listOf("in").length
      ? { column, in: left }
      : { column, notIn: [...new Set([...listOf("notIn"), ...excluded])] };
  const isSpent = ({ focus }: Chip): boolean =>
    condition.in || left.length === 0 ? onlyList(focus.condition, column, "in") !== undefined : false;
  const isMerged = ({ focus }: Chip): boolean =>
    !condition.in && onlyList(focus.condition, column, "notIn") !== undefined;
  return [...chips.filter((chip) => !isSpent(chip) && !isMerged(chip)), { focus: { condition } }];
}

/** Adds a chip at the end, in place of those that it is an alternative to. */
export function withChip(chips: readonly Chip[], chip: Chip, names: readonly string[]): Chip[] {
  const { condition } = chip.focus;
  const excluded = condition && onlyList(condition, condition.column, "notIn");
  const others = chips.filter(({ focus }) => !isSameFocus(focus, chip.focus));
  if (!excluded) return [...others.filter(({ focus }) => !replaces(chip.focus, focus, names)), chip];
  const merged = withExclusion(others, condition.column, excluded);
  return merged.filter(
    ({ focus }, at) =>
      at === merged.length - 1 || !gapsAndValues(focus, names).gaps.includes(names.indexOf(condition.column)),
  );
}
