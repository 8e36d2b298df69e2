import { isMissing } from "../../core/gaps/markers.ts";
import { readRows } from "../../core/table/scan.ts";
import { hasRows } from "../../core/table/table.ts";
import { presentShape } from "../../core/values/reading.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import type { Query } from "../context.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

const SAMPLE_CELLS = 20_000;

/** The number and date columns that have text in their first rows. It is a glance, and costs no pass. */
export const columnsWithWrongTypes: Query<Request, string[]> = async (context, request) => {
  const { file } = await boundTable(context, request);
  const typed = [...file.columns.keys()].filter((column) => !["text", "boolean"].includes(file.columns[column]!.type));
  if (!hasRows(file) || typed.length === 0) return [];
  const length = Math.min(file.rowCount, Math.ceil(SAMPLE_CELLS / file.columns.length));
  const rows = await readRows(file, [...Array.from({ length }).keys()], typed);
  return typed.flatMap((column, at) => {
    const { name, markers } = file.columns[column]!;
    const isText = (text: string): boolean =>
      ([".", ","] as const).every((mark) => presentShape(text, mark) === "text");
    return rows.some((cells) => !isMissing(cells[at], markers) && isText(trimBlanks(cells[at]!))) ? name : [];
  });
};
