import type { Every } from "../audit/types.ts";
import { LacunaError } from "../errors.ts";
import { looseName } from "../names.ts";
import type { AuditSettings } from "../recipe/schema.ts";
import { formatCount, quoted } from "../wording.ts";

const MOST_PATTERNS = 250_000;
const MOST_LETTERS = 50e6;

/** More would not be scored within a frame, or would make a file too large to pass around. */
export const mostPatterns = (columnCount: number): number =>
  Math.min(MOST_PATTERNS, Math.floor(MOST_LETTERS / Math.max(1, columnCount)));

export const tooManyPatterns = (most: number, how: string): LacunaError =>
  new LacunaError(
    "too-many-patterns",
    `The data has more than ${formatCount(most)} patterns of gaps, too many for a summary. Leave out columns whose gaps do not matter: ${how}.`,
  );

const MADE_OF: Record<Every, Every[]> = {
  hour: ["hour"],
  day: ["hour", "day"],
  week: ["hour", "day", "week"],
  month: ["hour", "day", "month"],
};

export function refuseCountColumn({ countColumn }: AuditSettings): void {
  if (countColumn === undefined) return;
  throw new LacunaError(
    "bad-audit",
    `A summary holds no values, so it cannot add up the countColumn ${quoted(countColumn)}. Audit the file itself, or take countColumn out of the recipe.`,
  );
}

/** Throws unless the `wanted` periods can be added up from those that were `counted`. */
export function checkPeriodsFit(wanted: AuditSettings, counted: AuditSettings | undefined): void {
  if (!counted)
    throw new LacunaError("bad-audit", "This summary has no periods. Make it again with a recipe that has an audit.");
  refuseCountColumn(wanted);
  const { column, every = "day", timeZone = "UTC" } = counted;
  const clockOf = (audit: AuditSettings): string =>
    JSON.stringify([looseName(audit.column), audit.timeColumn, audit.timeZone ?? "UTC"]);
  if (clockOf(wanted) === clockOf(counted) && MADE_OF[wanted.every ?? "day"].includes(every)) return;
  throw new LacunaError(
    "bad-audit",
    `This summary was counted by ${every} of ${quoted(column)} in ${timeZone}. Another column or zone, or periods that cut through those, need the rows.`,
  );
}
