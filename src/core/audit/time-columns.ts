import { LacunaError } from "../errors.ts";
import { columnSettings } from "../gaps/rules.ts";
import { closestHint, columnFinder } from "../names.ts";
import type { AuditSettings, Recipe } from "../recipe/schema.ts";
import type { DateSettings } from "../values/date-survey.ts";
import { quoted } from "../wording.ts";

export interface TimeColumns extends DateSettings {
  name: string;
  column: number;
  /** Holds the time of day, when `column` has only the date. */
  timeColumn: number | undefined;
}

const TIME_NAME = /time|date|_at$|fecha|datum/i;

/** Of the date columns, one whose name says so, and then the one with the fewest gaps. */
export const likeliestTimeColumn = (
  columns: readonly { name: string; type: string; missing: number }[],
): string | undefined =>
  columns
    .filter(({ type }) => type === "date")
    .toSorted((a, b) => Number(TIME_NAME.test(b.name)) - Number(TIME_NAME.test(a.name)) || a.missing - b.missing)[0]
    ?.name;

export function auditedColumn(wanted: string, names: readonly string[]): number {
  const column = columnFinder(names)(wanted);
  if (column !== undefined) return column;
  throw new LacunaError(
    "bad-audit",
    `The audit reads ${quoted(wanted)}, which this file lacks. ${closestHint(wanted, names)}.`,
  );
}

export function timeColumnsOf(
  recipe: Recipe,
  { column: name, timeColumn }: AuditSettings,
  names: readonly string[],
): TimeColumns {
  const column = auditedColumn(name, names);
  const { dateFormat, centuryStart } = columnSettings(recipe, names).get(column) ?? {};
  return {
    name: names[column]!,
    column,
    timeColumn: timeColumn === undefined ? undefined : auditedColumn(timeColumn, names),
    dateFormat,
    centuryStart,
  };
}
