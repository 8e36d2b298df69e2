import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { formatCount, quoted } from "../../core/wording.ts";
import { columnKinds, textWarnings } from "../column-kinds.ts";
import { writeZip } from "../containers/zip-writer.ts";
import { type OutputTable, type OutputValue, textOf } from "../output-rows.ts";
import type { ByteSink } from "../source.ts";
import { type CellWriter, cellWriter, stringCell } from "./cell-writers.ts";
import { DECLARATION, HEADER_STYLE, MAIN_NAMESPACE, packageParts, SHEET_PATH, Styles } from "./package-parts.ts";
import { columnLetters } from "./references.ts";

export const EXCEL_LIMITS = { rows: 1_048_576, columns: 16_384, characters: 32_767 };
const PIECE_LENGTH = 2 ** 18;
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

export function checkLimit(subject: string, count: number, unit: keyof typeof EXCEL_LIMITS): void {
  if (count <= EXCEL_LIMITS[unit]) return;
  throw new LacunaError(
    "too-large",
    `${subject} has ${formatCount(count)} ${unit}, past Excel's limit of ${formatCount(EXCEL_LIMITS[unit])}. Export it as CSV or Parquet.`,
  );
}

function columnWidths(names: string[], writers: CellWriter[]): string {
  const columns = writers.map(({ width }, at) => {
    const fitting = Math.max(8, width, Math.min(names[at]!.length, 40)) + 2;
    return `<col min="${at + 1}" max="${at + 1}" width="${fitting}" customWidth="1"/>`;
  });
  return columns.length > 0 ? `<cols>${columns.join("")}</cols>` : "";
}

async function* sheetXml(
  table: OutputTable,
  writers: CellWriter[],
  onString: (value: OutputValue, column: number) => void,
  job: Job,
): AsyncGenerator<string> {
  const { names } = table;
  const letters = names.map((_, column) => columnLetters(column));
  const corner = `${letters.at(-1) ?? "A"}${table.rowCount + 1}`;
  let xml = `${DECLARATION}<worksheet xmlns="${MAIN_NAMESPACE}"><dimension ref="A1:${corner}"/>`;
  xml += `${FROZEN_HEADER}${columnWidths(names, writers)}<sheetData>`;
  const header = names.map((name, column) => `<c r="${letters[column]}1" s="${HEADER_STYLE}"${stringCell(name)}`);
  xml += `<row r="1">${header.join("")}</row>`;
  let row = 0;
  for await (const rows of table.batches(job, "Writing")) {
    for (const cells of rows) {
      const line = String(++row + 1);
      let filled = "";
      for (let column = 0; column < cells.length; column++) {
        const value = cells[column];
        const text = textOf(value);
        if (!value || !text) continue;
        if (text.length > EXCEL_LIMITS.characters)
          checkLimit(
            `The cell of ${quoted(names[column]!)} in exported row ${formatCount(row)}`,
            text.length,
            "characters",
          );
        const typed = writers[column]!.write(value);
        if (typed === undefined) onString(value, column);
        filled += `<c r="${letters[column]}${line}"${typed ?? stringCell(text)}`;
      }
      // Without a cell, a last row that is wholly missing would vanish.
      xml += `<row r="${line}">${filled || `<c r="A${line}"/>`}</row>`;
      if (xml.length < PIECE_LENGTH) continue;
      yield xml;
      xml = "";
    }
  }
  yield `${xml}</sheetData></worksheet>`;
}

/** One sheet of strings, numbers, booleans and dates. Strings are inline, so that nothing is held in memory. */
export async function writeWorkbook(table: OutputTable, sink: ByteSink, job: Job): Promise<Warning[]> {
  checkLimit("With its header, the table", table.rowCount + 1, "rows");
  checkLimit("The table", table.names.length, "columns");
  for (const name of table.names) checkLimit(`The column name ${quoted(name)}`, name.length, "characters");
  const styles = new Styles();
  const kinds = await columnKinds(table, job);
  const writers = kinds.map((kind) => cellWriter(kind, styles));
  const madeText = kinds.map(() => false);
  const onString = (value: OutputValue, column: number): void => {
    madeText[column] ||= kinds[column]!.isLossAsText(value);
  };
  const sheet = sheetXml(table, writers, onString, job);
  await writeZip({ ...packageParts("Data"), [SHEET_PATH]: sheet, "xl/styles.xml": styles.xml() }, sink);
  return textWarnings(table, kinds, madeText);
}
