import { LacunaError } from "../../core/errors.ts";
import type { Filter } from "../../core/filter/condition.ts";
import { cellText, type CellValue } from "../../core/steps/cell-text.ts";
import { isMissingSql, NO_TEXT } from "../cells.ts";
import { literal } from "../sql.ts";
import type { SqlEdit, StepChain, SteppedColumn, StepView } from "./chain.ts";

/** True in the rows that a step is limited to. Undefined stands for all. */
export async function rowsOf(chain: StepChain, view: StepView, where: Filter = []): Promise<string | undefined> {
  if (where.length === 0) return undefined;
  return chain.rules.where(where).catch((error: unknown) => {
    const isFaulty = error instanceof LacunaError && ["bad-filter", "bad-rule"].includes(error.code);
    throw isFaulty ? new LacunaError("bad-step", `${view.title} cannot run. ${error.message}`) : error;
  });
}

export const allOf = (...tests: (string | undefined)[]): string =>
  tests.filter((test) => test && test !== "true").join(" AND ") || "true";

/** As `valueEdit`: gives a cell this text if it is not missing and passes the tests. */
export const valueEdit = (column: SteppedColumn, text: string, ...tests: (string | undefined)[]): SqlEdit => ({
  column,
  text: `if(${allOf(`NOT ${isMissingSql(column)}`, ...tests)},\n    ${text}, ${column.text})`,
});

/** False for a cell that the file declares to be no string. */
export const isString = ({ isNested, cellType }: SteppedColumn): string =>
  allOf(isNested && `NOT ${isNested}`, cellType && `coalesce(${cellType}, 'string') = 'string'`);

/** As `untyped` and `textStaysText`. */
export const UNTYPED = (): string => "NULL";
export const TEXT_STAYS_TEXT = (type: string): string => `if(${type} = 'string', 'string', NULL)`;

/** As `ifDifferent`: emptying an empty cell is no change. */
export const ifDifferent = ({ text }: SteppedColumn, written: string): string =>
  `if(coalesce(${written}, '') = coalesce(${text}, ''), ${text}, ${written})`;

/** A value of a recipe, as a cell of this column. */
export function cellSql(chain: StepChain, column: SteppedColumn, value: CellValue): string {
  const text = cellText(value, column.decimal ?? chain.decimal);
  return text === null ? NO_TEXT : literal(text);
}

/** What a table of constants has for a key, or NULL. Of two entries for one key, the first counts. */
export function lookedUp(entries: readonly (readonly [key: string, value: string])[], key: string): string {
  const distinct = [...new Map(entries.toReversed())].toReversed();
  return `try_element_at(map(\n      ${distinct.map((entry) => entry.join(", ")).join(",\n      ")}), ${key})`;
}
