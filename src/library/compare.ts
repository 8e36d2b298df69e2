import { comparisonHtml } from "../core/compare/html.ts";
import { comparisonReport } from "../core/compare/report.ts";
import { bothSides } from "../core/compare/types.ts";
import { writeChanges } from "../engine/changes/changes-table.ts";
import { compareDeliveries, needsKey } from "../engine/changes/deliveries.ts";
import type { Sides } from "../engine/changes/sides.ts";
import type { CompareOptions, CompareResult } from "./types.ts";

export async function compare(
  sides: Sides,
  { key, changes: write, format = "csv", html }: CompareOptions,
): Promise<CompareResult> {
  const { recipe } = sides.new.request;
  const wanted = key ?? (write && recipe.key);
  if (write && !wanted?.length) throw needsKey('The option "changes"', 'the option "key"');
  const { comparison, changes, warnings } = await compareDeliveries(sides, wanted);
  const written =
    write &&
    (await writeChanges(changes!, { ...recipe.output, format }, { write: async (bytes) => void (await write(bytes)) }));
  const names = bothSides(sides, ({ name }) => name);
  return {
    ...comparisonReport(comparison, changes),
    ...(html && { html: comparisonHtml({ names, comparison, keyed: changes, made: new Date() }) }),
    warnings: [...warnings, ...(written?.warnings ?? [])],
  };
}
