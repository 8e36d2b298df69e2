import type { Warning } from "../../core/errors.ts";
import type { Conversion } from "../../core/formats.ts";
import type { Cell } from "../../core/table/table.ts";
import type { OutputCell, OutputTable } from "../../io/output-rows.ts";
import type { ByteSink } from "../../io/source.ts";
import { writeOutput } from "../../io/write.ts";
import { startJob } from "../job.ts";
import type { RowChanges } from "./row-changes.ts";
import type { Watch } from "./sides.ts";

const NAMES = ["key", "change", "column", "old", "new"];
/** The rows that are read at once hold about this many cells. */
const CELLS_AT_ONCE = 50_000;
const LINES_AT_ONCE = 4000;

const keyText = (key: readonly Cell[]): string => key.map((cell) => cell ?? "").join(", ");

/** A line for each changed cell, and then one for each added and each removed row. Cells are as their files write them. */
function changesTable(changes: RowChanges, signal: AbortSignal | undefined): OutputTable {
  const { counts } = changes;
  const changed = changes.columns.flatMap((column, at) => (column.changed > 0 ? at : []));
  const rowCount = changes.columns.reduce((sum, column) => sum + column.changed, counts.added + counts.removed);
  return {
    names: NAMES,
    decimal: ".",
    isText: NAMES.map(() => true),
    rowCount,
    async *batches(job, task) {
      let written = 0;
      for (const kind of ["changed", "added", "removed"] as const) {
        const columns = kind === "changed" ? changed : [];
        const step = Math.ceil(CELLS_AT_ONCE / (changes.key.length + columns.length));
        for (let start = 0; start < counts[kind]; start += step) {
          const rows = await changes.window({ kind, start, end: start + step, columns, isOneOfMany: true }, signal);
          const lines = rows.flatMap((row): OutputCell[][] => {
            const key = keyText(row.key);
            if (kind !== "changed") return [[key, kind, null, null, null]];
            return columns.flatMap((column, at) =>
              row.differs[at]
                ? [[key, kind, changes.columns[column]!.column, row.old![at] ?? null, row.new![at] ?? null]]
                : [],
            );
          });
          for (let at = 0; at < lines.length; at += LINES_AT_ONCE) {
            yield lines.slice(at, at + LINES_AT_ONCE);
            await job.checkpoint({ task, done: (written + at) / rowCount });
          }
          written += lines.length;
        }
      }
    },
  };
}

export async function writeChanges(
  changes: RowChanges,
  { format, escapeFormulas }: { format: Conversion; escapeFormulas?: boolean | undefined },
  sink: ByteSink,
  { signal, onProgress }: Watch = {},
): Promise<{ rows: number; warnings: Warning[] }> {
  const table = changesTable(changes, signal);
  return {
    rows: table.rowCount,
    warnings: await writeOutput(table, format, escapeFormulas, sink, startJob(signal, onProgress)),
  };
}
