import { FORMULA_STARTS, looksLikeFormula } from "../../core/export/formulas.ts";
import type { ExportPlan } from "../../core/export/plan.ts";
import { LacunaError } from "../../core/problems.ts";
import { quoted } from "../../core/wording.ts";
import type { OutputBuffer } from "../output-buffer.ts";
import { startsWith } from "../source.ts";
import { CR, LF } from "../text/lines.ts";
import { delimiterBytes, writeCell } from "./dialect.ts";
import { PLAIN, type Records } from "./records.ts";
import type { Body } from "./rows.ts";

const HEADER = -1;
const MOST_REMEMBERED_CELLS = 10_000;
const FORMULA_BYTES = new Set([...FORMULA_STARTS].map((start) => start.charCodeAt(0)));

/** Rewrites records with some cells left out, changed or added. The other cells keep their bytes. */
export class RecordSplicer {
  escapedCells = 0;
  /** Rows that were left with nothing but separators. */
  emptyRows = 0;

  private readonly body: Body;
  private readonly plan: ExportPlan;
  private readonly out: OutputBuffer;
  private readonly delimiter: Uint8Array;
  private readonly separator: Uint8Array;
  private readonly emptyQuotes: Uint8Array;
  private readonly encoded = new Map<string, Uint8Array>();
  private namedAddedColumns = false;

  constructor(body: Body, plan: ExportPlan, out: OutputBuffer) {
    const { dialect, codec } = body;
    this.body = body;
    this.plan = plan;
    this.out = out;
    this.delimiter = delimiterBytes(dialect, codec);
    this.separator =
      dialect.skipSpaces && dialect.delimiter !== " " ? Uint8Array.of(...this.delimiter, 32) : this.delimiter;
    this.emptyQuotes = codec.encode(dialect.quote.repeat(2))!;
  }

  writeHeader(records: Records): void {
    for (let record = 0; record < records.rowCount; record++) {
      if (records.cells(record).some((cell) => cell.trim() !== "")) this.writeRecord(records, record, HEADER);
      this.namedAddedColumns = true;
    }
  }

  writeRows(records: Records): void {
    for (let record = 0; record < records.rowCount; record++) {
      if (this.plan.includes(records.firstRow + record)) this.writeRecord(records, record, records.firstRow + record);
    }
  }

  private writeRecord(records: Records, record: number, row: number): void {
    const { out, plan, delimiter } = this;
    const { columns, added } = plan;
    const cellCount = records.cellCounts[record]!;
    const first = records.firstCells[record]!;
    const lengthBefore = out.length;

    // A short row stays short, unless something must stand after its end.
    let written = 0;
    const padded = added.length > 0 || columns[0]! >= cellCount;
    for (; written < columns.length && (padded || columns[written]! < cellCount); written++) {
      const column = columns[written]!;
      if (written > 0) out.append(delimiter);
      if (column < cellCount) this.writeOwnCell(records, record, column, row, written === 0);
      else if (this.body.dialect.delimiter === " ") out.append(this.emptyQuotes);
    }
    for (const column of added) {
      if (written++ > 0) out.append(this.separator);
      out.append(
        this.encode(row === HEADER ? (this.namedAddedColumns ? "" : column.name) : (column.cellOf(row) ?? "")),
      );
    }
    for (let column = this.body.columnCount; column < cellCount; column++, written++) {
      out.append(delimiter);
      this.writeOwnCell(records, record, column, row, false);
    }

    if (out.length - lengthBefore === (written - 1) * delimiter.length) {
      if (written === 1) out.append(this.emptyQuotes);
      else if (row !== HEADER) this.emptyRows++;
    }
    out.append(records.bytes, this.savedEnd(records, first + cellCount - 1), records.recordEnds[record]!);
  }

  private writeOwnCell(records: Records, record: number, column: number, row: number, leads: boolean): void {
    const cell = records.firstCells[record]! + column;
    const start = records.starts[cell]!;
    if (
      this.plan.escapeFormulas &&
      FORMULA_BYTES.has(records.bytes[start]!) &&
      this.escapeFormula(records, cell, row, column)
    )
      return;
    // Spaces after a separator belong to it, so a cell that comes to lead its record sheds them.
    const savedStart =
      column === 0
        ? records.recordStarts[record]!
        : leads
          ? start - Number(records.kinds[cell] !== PLAIN)
          : this.savedEnd(records, cell - 1) + this.delimiter.length;
    this.out.append(records.bytes, savedStart, this.savedEnd(records, cell));
  }

  private escapeFormula(records: Records, cell: number, row: number, column: number): boolean {
    const text = records.text(cell);
    // With an apostrophe, a harmless "-" would stop being a gap.
    const isHarmlessGap =
      row !== HEADER && column < this.body.columnCount && this.plan.isGap(row, column) && /^[-\s]*$/.test(text);
    if (!looksLikeFormula(text) || isHarmlessGap) return false;
    this.escapedCells++;
    this.out.append(this.encode(`'${text}`));
    return true;
  }

  /** After a cell's closing quote and any blanks behind it. */
  private savedEnd({ bytes, ends, kinds }: Records, cell: number): number {
    let end = ends[cell]!;
    if (kinds[cell] === PLAIN) return end;
    for (end++; bytes[end] !== LF && bytes[end] !== CR && !startsWith(bytes, this.delimiter, end);) end++;
    return end;
  }

  private encode(text: string): Uint8Array {
    const known = this.encoded.get(text);
    if (known) return known;
    const { dialect, codec } = this.body;
    const saved = writeCell(text, dialect);
    const bytes = saved === null ? null : codec.encode(saved);
    if (bytes === null) {
      const reason =
        saved === null
          ? "it needs quotes, and the file is read without them"
          : `${codec.encoding} lacks one of its characters`;
      throw new LacunaError(
        "unwritable-cell",
        `${quoted(text)} cannot be written into this file: ${reason}. Export to another format.`,
      );
    }
    if (this.encoded.size < MOST_REMEMBERED_CELLS) this.encoded.set(text, bytes);
    return bytes;
  }
}
