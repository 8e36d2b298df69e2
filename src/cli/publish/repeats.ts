import { createReadStream } from "node:fs";
import Papa from "papaparse";
import type { Warning } from "../../core/errors.ts";
import { plural } from "../../core/wording.ts";
import type { Folder } from "./folder.ts";
import type { Periods } from "./ledger.ts";
import { partName } from "./names.ts";

/** Bounds the memory. A delivery that is sent again repeats its first rows like any others. */
const MOST_REMEMBERED_CHARACTERS = 2 ** 24;

/** Calls `visit` with each stored row as one text, up to `width` cells, until it returns false. */
function eachRow(path: string, width: number | undefined, visit: (row: string) => boolean): Promise<void> {
  const text = createReadStream(path, "utf8");
  return new Promise<void>((resolve, reject) =>
    Papa.parse<string[]>(text, {
      delimiter: ",",
      newline: "\n",
      skipEmptyLines: true,
      step: ({ data }, parser) => visit(JSON.stringify(data.slice(0, width))) || parser.abort(),
      complete: () => resolve(),
      error: reject,
    }),
  ).finally(() => text.destroy());
}

/** Warns of each period to which a delivery has added rows that it already had. */
export async function repeatWarnings(folder: Folder, before: Periods, after: Periods): Promise<Warning[]> {
  const warnings: Warning[] = [];
  for (const [period, { parts, problem }] of Object.entries(after)) {
    if (problem?.reason === "missingPart" || parts.length < 2 || parts.length === before[period]?.parts.length)
      continue;
    const paths = parts.map(({ delivery }) => folder.path(partName(delivery, period)));
    // The first part is the oldest, and has the fewest columns.
    const { width } = parts[0]!;
    const added = new Set<string>();
    let [characters, count] = [0, 0];
    await eachRow(paths.pop()!, width, (row) => {
      added.add(row);
      return (characters += row.length) < MOST_REMEMBERED_CHARACTERS;
    });
    for (const path of paths) {
      await eachRow(path, width, (row) => {
        if (added.delete(row)) count++;
        return added.size > 0;
      });
    }
    const message = `${period} already had at least ${plural(count, "row")} of this delivery, and now has them twice. If the delivery restates the period, run again with --replace.`;
    if (count > 0) warnings.push({ code: "repeated-rows", message, count });
  }
  return warnings;
}
