import { LacunaError, type Warning } from "../core/errors.ts";
import { columnSettings } from "../core/gaps/rules.ts";
import type { WorstGroups } from "../core/groups/group-scores.ts";
import { closestHint, columnFinder } from "../core/names.ts";
import { isCounted } from "../core/values/types.ts";
import { formatCount, formatPercent, plural, quoted } from "../core/wording.ts";
import { textTable } from "./terminal.ts";
import type { Workspace } from "./workspace.ts";

const MOST_GROUPS = 50_000;
const GROUPS_FOR_PEOPLE = 20;

export async function scoreGroups(
  { engine, request, description }: Workspace,
  by: string,
): Promise<WorstGroups & { warnings: Warning[] }> {
  const names = description.columns.filter(({ vanished }) => !vanished).map(({ name }) => name);
  const column = columnFinder(names)(by);
  if (column === undefined) {
    throw new LacunaError("unknown-column", `The file has no column ${quoted(by)}. ${closestHint(by, names)}.`);
  }
  const byDay = isCounted(columnSettings(request.recipe, names).get(column)?.dateFormat ?? "day-first");
  const { groups, total } = await engine.query("groups", { ...request, column, byDay, most: MOST_GROUPS });
  const message = `Only the worst ${formatCount(groups.length)} of ${plural(total, "group")} are listed.`;
  return { groups, total, warnings: total > groups.length ? [{ code: "list-cut", message }] : [] };
}

export function groupsTable(by: string, { groups, total }: WorstGroups): string {
  const lines = groups
    .slice(0, GROUPS_FOR_PEOPLE)
    .map(({ value, rows, mean }) => [value ?? "(no value)", formatCount(rows), formatPercent(mean)]);
  const more = total > lines.length ? `\nand ${plural(total - lines.length, "better group")}` : "";
  return textTable([[by, "Rows", "Score"], ...lines], (column) => column > 0) + more;
}
