import { renamesAmong, type TablePart } from "../../core/combine/line-up.ts";
import type { Rename } from "../../core/combine/renames.ts";
import { columnNames } from "../../core/table/table.ts";
import type { Query, QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { evaluateSource } from "../steps/evaluation.ts";
import { type BoundTable, boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

// The files that a table is made of. A lone file is a table of one.

export interface LineUp {
  /** In the order of the table, which is that of each file's `headers`. */
  columns: string[];
  files: TablePart[];
  /** Columns that seem to be one. To join two, make one name an alias of the other. */
  renames: Rename[];
}

export interface FileScore {
  name: string;
  rows: number;
  /** The mean row score before any step. Null for a file without rows. */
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
export const fileScores: Query<Request, FileScore[]> = async (context, request) => {
  const { bound, source } = await evaluateSource(context, request);
  const { scores } = source;
  const { patterns, rowPatterns } = source.table.index;
  return partsOf(context, bound).map(({ name, firstRow, rows }, _, { length }) => {
    let sum = 0;
    // A summary has counts, and no pattern for each row.
    if (length === 1) patterns.counts.forEach((count, pattern) => (sum += count * scores[pattern]!));
    else for (let row = firstRow; row < firstRow + rows; row++) sum += scores[rowPatterns.of(row)]!;
    return { name, rows, mean: rows > 0 ? sum / rows : null };
  });
};
