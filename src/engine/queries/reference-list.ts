import { LacunaError } from "../../core/errors.ts";
import { closestHint, columnFinder } from "../../core/names.ts";
import { EMPTY_RECIPE } from "../../core/recipe/contexts.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { requireRows } from "../../core/steps/step.ts";
import { scan } from "../../core/table/scan.ts";
import { columnNames } from "../../core/table/table.ts";
import { quoted } from "../../core/wording.ts";
import { jobOf, type Query } from "../context.ts";
import { boundTable } from "../tables/bound-table.ts";

/** The different values of the column `key`, for the `reference` rules of another file. */
export const referenceList: Query<{ key: string; read?: Recipe["read"] }, string[]> = async (
  context,
  { key, read },
) => {
  // In a list of codes, NA is Namibia.
  const { file } = await boundTable(context, { recipe: { ...EMPTY_RECIPE, read, missing: [] } });
  const [table, names] = [requireRows(file, "A reference list"), columnNames(file)];
  const column = columnFinder(names)(key);
  if (column === undefined)
    throw new LacunaError("unknown-column", `It has no column ${quoted(key)}. ${closestHint(key, names)}.`);
  const values = new Set<string>();
  for await (const { rowCount, columns } of scan(table, { columns: [column], job: jobOf(context), task: "Reading" }))
    for (let row = 0; row < rowCount; row++) if (columns[0]!.hasValue(row)) values.add(columns[0]!.text(row));
  return [...values];
};
