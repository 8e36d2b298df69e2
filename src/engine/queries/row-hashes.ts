import { hashCells, hashRows, type ReadColumn } from "../../core/changes/hash-rows.ts";
import type { KnownColumn } from "../../core/changes/shared-readings.ts";
import { requireRows } from "../../core/steps/step.ts";
import { readRows } from "../../core/table/scan.ts";
import type { Cell, Table } from "../../core/table/table.ts";
import { profilesOf } from "../analysis/profiles.ts";
import { jobOf, type Query, type QueryContext } from "../context.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

// One file's part in `compareByKey`. All of these read the file as it is, before any step.

const fileOf = async (context: QueryContext, request: Request): Promise<Table> =>
  requireRows((await boundTable(context, request)).file, "Comparing by key");

export const keyableColumns: Query<Request, { rows: number; columns: KnownColumn[] }> = async (context, request) => {
  const file = await fileOf(context, request);
  const profiles = await profilesOf(context, await boundTable(context, request));
  const isMarkGuessed = file.warnings.some(({ code }) => code === "decimal");
  const dialect = `${file.read.format} ${file.read.delimiter}`;
  const columns = [...profiles].map(([column, { reading, count, distinct, isEstimated }]) => {
    const isDecimalGuessed = isMarkGuessed && reading.decimal === file.read.decimal;
    return {
      column,
      name: file.columns[column]!.name,
      reading,
      count,
      distinct,
      isEstimated,
      dialect,
      isDecimalGuessed,
    };
  });
  return { rows: file.rowCount, columns: columns.toSorted((a, b) => a.column - b.column) };
};

export const rowHashes: Query<Request & { key: ReadColumn[]; values: ReadColumn[] }, Int32Array> = async (
  context,
  request,
) => hashRows(await fileOf(context, request), request.key, request.values, jobOf(context));

export const cellHashes: Query<Request & { rows: Int32Array; values: ReadColumn[] }, Int32Array> = async (
  context,
  request,
) => hashCells(await fileOf(context, request), request.rows, request.values, jobOf(context));

export interface CellsRequest extends Request {
  rows: number[];
  columns: number[];
  /** Many such requests follow, so it pays to wait until the format has prepared for scattered rows. */
  isOneOfMany?: boolean | undefined;
}

export const fileCells: Query<CellsRequest, Cell[][]> = async (context, request) => {
  const { rows, columns, isOneOfMany } = request;
  const file = await fileOf(context, request);
  const isScattered = rows.some((row, at) => at > 0 && row < rows[at - 1]!);
  if (isOneOfMany && isScattered) await file.source.prepareRows?.(jobOf(context));
  return readRows(file, rows, columns);
};
