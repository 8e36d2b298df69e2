import { LacunaError, type Warning } from "../core/errors.ts";
import { columnSettings } from "../core/gaps/rules.ts";
import { closestName, columnFinder } from "../core/names.ts";
import { isCounted } from "../core/values/types.ts";
import { formatCount, formatPercent, plural, quoted } from "../core/wording.ts";
import { MOST_GROUPS } from "../engine/analysis/groups.ts";
import { textTable } from "./terminal.ts";
import type { Workspace } from "./workspace.ts";

const GROUPS_FOR_PEOPLE = 20;

interface Group {
  /** Null for the rows in which the column has no value. */
  value: string | null;
  rows: number;
  mean: number;
}

export async function scoreGroups(
  { engine, request, description }: Workspace,
  by: string,
): Promise<{ groups: Group[]; warnings: Warning[] }> {
  const names = description.columns.filter(({ vanished }) => !vanished).map(({ name }) => name);
  const column = columnFinder(names)(by);
  if (column === undefined) {
    throw new LacunaError(
      "unknown-column",
      `The file has no column ${quoted(by)}. The closest is ${quoted(closestName(by, names)!)}.`,
    );
  }
  const byDay = isCounted(columnSettings(request.recipe, names).get(column)?.dateFormat ?? "day-first");
  const { groups } = await engine.query("groups", { ...request, column, byDay });
  return {
    groups: groups.filter(({ isRest }) => !isRest).map(({ value, rows, mean }) => ({ value, rows, mean })),
    warnings: groups
      .filter(({ isRest }) => isRest)
      .map(({ rows }) => ({
        code: "list-cut",
        message: `Only the first ${formatCount(MOST_GROUPS)} groups are listed, which leaves out ${plural(rows, "row")}.`,
      })),
  };
}

export function groupsTable(by: string, groups: readonly Group[]): string {
  const lines = groups
    .slice(0, GROUPS_FOR_PEOPLE)
    .map(({ value, rows, mean }) => [value ?? "(no value)", formatCount(rows), formatPercent(mean)]);
  const more = groups.length > lines.length ? `\nand ${plural(groups.length - lines.length, "better group")}` : "";
  return textTable([[by, "Rows", "Score"], ...lines], (column) => column > 0) + more;
}
