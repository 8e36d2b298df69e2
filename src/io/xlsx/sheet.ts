import type { Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { ReadInfo } from "../../core/read-settings.ts";
import { listed, plural, shortened } from "../../core/wording.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import type { SpoolMaker } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import { Tally } from "../tally.ts";
import { rowOf } from "./references.ts";
import { RowSpooler } from "./row-spooler.ts";
import { SheetParser } from "./sheet-parser.ts";
import type { Sheet, Workbook } from "./workbook.ts";
import { readXml } from "./xml.ts";

/** After this many wrong guesses at the first column, the sheet is read to its end to find it. */
const QUICK_GUESSES = 2;

export interface SpooledSheet {
  cells: RecordRange;
  filledCells: number;
  /** The sheet's column at which the spool's rows start. */
  firstColumn: number;
  lastRow: number;
  uncalculated: Tally;
  merges: string[];
  formulas: number;
  elements: ReadonlySet<string>;
}

export async function spoolSheet(
  workbook: Workbook,
  sheet: Sheet,
  makeSpool: SpoolMaker,
  job: Job,
): Promise<SpooledSheet> {
  let firstColumn: number | undefined;
  for (let guesses = 0; ; guesses++) {
    const spool = new CellSpool(await makeSpool(), "sheet");
    const rows: RowSpooler = new RowSpooler(workbook, spool, firstColumn, guesses < QUICK_GUESSES);
    const parser = new SheetParser(workbook, rows);
    await readXml(workbook.archive, sheet.part, parser, job);
    rows.writeRow();
    const cells = await spool.finish();
    const { filledCells, lastRow } = rows;
    const { uncalculated, merges, formulas, elements } = parser;
    if (!rows.hasMissedCells)
      return {
        cells,
        filledCells,
        firstColumn: rows.firstColumn ?? 0,
        lastRow,
        uncalculated,
        merges,
        formulas,
        elements,
      };
    firstColumn = rows.leftmost;
  }
}

/** Reads no further than the first filled cell. */
export async function holdsData(workbook: Workbook, sheet: Sheet, job: Job): Promise<boolean> {
  let isFound = false;
  const parser = new SheetParser(workbook, {
    cell: () => void (isFound = true),
    afterPiece: async () => (isFound ? "stop" : undefined),
  });
  await readXml(workbook.archive, sheet.part, parser, job);
  return isFound;
}

/** Merged cells in a title, a header or a skipped footer leave no gaps among the rows. */
function mergeWarnings({ merges, lastRow }: SpooledSheet, read: ReadInfo): Warning[] {
  const tally = new Tally();
  const inRows = merges.filter((range) => {
    const [first = "", last = first] = range.split(":");
    const [top, bottom] = [rowOf(first), rowOf(last)];
    return first !== last && bottom > read.skipRows + read.headerRows && top <= lastRow - read.skipFooterRows;
  });
  for (const range of inRows) tally.add(rowOf(range));
  const shown = inRows.slice(0, 3).map((range) => shortened(range, 24));
  return tally.warnings(
    "merged-cells",
    (count) =>
      `The rows have ${plural(count, "range")} of merged cells (${listed(shown, count, 3)}). Only the first cell of a range holds its value, and the others count as missing.`,
  );
}

export const sheetWarnings = (sheet: SpooledSheet, read: ReadInfo): Warning[] => [
  ...sheet.uncalculated.warnings(
    "uncalculated-formulas",
    (count, lines) =>
      `${plural(count, "formula has", "formulas have")} no saved result (${lines}). Such cells count as missing. Open the workbook in a spreadsheet program and save it, to calculate them.`,
  ),
  ...mergeWarnings(sheet, read),
];
