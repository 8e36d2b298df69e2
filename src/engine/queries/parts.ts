import { renamesAmong, type TablePart } from "../../core/combine/line-up.ts";
import type { Rename } from "../../core/combine/renames.ts";
import { columnNames } from "../../core/table/table.ts";
import type { Query, QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import type { CheckRequest } from "../rules/judged-rules.ts";
import { evaluate, evaluateSource } from "../steps/evaluation.ts";
import { type BoundTable, boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

// The files that a table is made of. A lone file is a table of one.

export interface LineUp {
  /** The table's column names. Each file's `headers` are in this order. */
  columns: string[];
  files: TablePart[];
  /** Columns that seem to be one. To join two, make one name an alias of the other. */
  renames: Rename[];
}

export interface FileScore {
  name: string;
  rows: number;
  /** The mean row score, before any step unless `afterSteps` is set. Null for a file without rows. */
  mean: number | null;
}

function partsOf({ cache }: QueryContext, { file }: BoundTable): TablePart[] {
  if (file.source && file.parts) return file.parts;
  const { name, source } = cache.file.members[0]!;
  return [{ name, bytes: source.size, firstRow: 0, rows: file.rowCount, read: file.read, headers: columnNames(file) }];
}

const lineUpOf = memoize({
  key: ({ fileId }: BoundTable) => fileId,
  keep: 1,
  async compute(context, bound): Promise<LineUp> {
    const [columns, files] = [columnNames(bound.file), partsOf(context, bound)];
    return { columns, files, renames: renamesAmong(columns, files) };
  },
});

export const lineUp: Query<Request, LineUp> = async (context, request) =>
  lineUpOf(context, await boundTable(context, request));

/** In the order of the files. It reads no rows, so it can follow the weights. */
export const fileScores: Query<CheckRequest, FileScore[]> = async (context, request) => {
  const { bound, source } = await evaluateSource(context, request);
  const { scores, table } = request.afterSteps ? (await evaluate(context, request)).result : source;
  const { keptCounts, index } = table;
  return partsOf(context, bound).map((part, _, { length }) => {
    let [rows, sum] = [0, 0];
    const add = (count: number, pattern: number): void => {
      rows += count;
      sum += count * scores[pattern]!;
    };
    // A summary has counts, and no pattern for each row.
    if (length === 1) keptCounts.forEach(add);
    else
      for (let row = part.firstRow; row < part.firstRow + part.rows; row++) {
        const pattern = index.rowPatterns.of(row);
        if (keptCounts[pattern]! > 0) add(1, pattern);
      }
    return { name: part.name, rows, mean: rows > 0 ? sum / rows : null };
  });
};
