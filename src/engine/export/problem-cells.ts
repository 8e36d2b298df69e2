import { sumBy } from "../../core/collections.ts";
import { scan } from "../../core/table/scan.ts";
import type { OutputCell, OutputTable } from "../../io/output-rows.ts";
import type { RankedProblems } from "../analysis/problems.ts";

const NAMES = ["row", "column", "value", "kind", "suggestion"];

/** A line for each cell of each problem, in row order. A repeated row has one line, with no column. */
export function problemCells({ table, found }: RankedProblems): OutputTable {
  const columns = [...new Set(found.flatMap(({ place }) => place ?? []))];
  return {
    names: NAMES,
    decimal: ".",
    isText: NAMES.map((name) => name !== "row"),
    rowCount: sumBy(found, ({ problem }) => problem.cells),
    async *batches(job, task) {
      if (found.length === 0) return;
      for await (const batch of scan(table, { columns, job, task })) {
        const lines: OutputCell[][] = [];
        for (let at = 0, row = batch.firstRow; at < batch.rowCount; at++, row++) {
          for (const { problem, place, rows, suggestionOf } of found) {
            if (!rows.has(row)) continue;
            const text = place === null ? null : batch.columns[columns.indexOf(place)]!.text(at);
            lines.push([
              String(row + 1),
              problem.column,
              text,
              problem.kind,
              (text && suggestionOf(row, text)) ?? null,
            ]);
          }
        }
        if (lines.length > 0) yield lines;
      }
    },
  };
}
