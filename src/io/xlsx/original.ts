import type { Layout } from "../delimited/layout.ts";
import type { ByteSource } from "../source.ts";
import type { SpooledSheet } from "./sheet.ts";
import type { Sheet, Workbook } from "./workbook.ts";

/** The workbook that a table was read from, and where in it the table is. */
export interface Original {
  source: ByteSource;
  workbook: Workbook;
  sheet: Sheet;
  spooled: SpooledSheet;
  layout: Layout;
}
