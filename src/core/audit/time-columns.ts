import { LacunaError } from "../errors.ts";
import { columnSettings } from "../gaps/rules.ts";
import { closestName, columnFinder } from "../names.ts";
import type { AuditSettings, Recipe } from "../recipe/schema.ts";
import type { DateFormat } from "../values/types.ts";
import { quoted } from "../wording.ts";

export interface TimeColumns {
  name: string;
  column: number;
  /** Holds the time of day, when `column` has only the date. */
  timeColumn: number | undefined;
  dateFormat: DateFormat | undefined;
}

export function timeColumnsOf(
  recipe: Recipe,
  { column: name, timeColumn }: AuditSettings,
  names: readonly string[],
): TimeColumns {
  const placeOf = (wanted: string): number => {
    const column = columnFinder(names)(wanted);
    if (column !== undefined) return column;
    throw new LacunaError(
      "bad-audit",
      `The audit reads ${quoted(wanted)}, which this file lacks. The closest is ${quoted(closestName(wanted, names)!)}.`,
    );
  };
  const column = placeOf(name);
  return {
    name: names[column]!,
    column,
    timeColumn: timeColumn === undefined ? undefined : placeOf(timeColumn),
    dateFormat: columnSettings(recipe, names).get(column)?.dateFormat,
  };
}
