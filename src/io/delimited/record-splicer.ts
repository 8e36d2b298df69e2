import { LacunaError } from "../../core/errors.ts";
import type { EditReader } from "../edit-reader.ts";
import { FORMULA_STARTS, looksLikeFormula } from "../../core/export/formulas.ts";
import { type ExportPlan, sourcesOf } from "../../core/export/plan.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { quoted } from "../../core/wording.ts";
import type { OutputBuffer } from "../output-buffer.ts";
import type { Reorderer } from "../reorder.ts";
import { startsWith } from "../source.ts";
import { CR, LF } from "../text/lines.ts";
import { CellMatcher } from "./cell-matcher.ts";
import { delimiterBytes, writeCell } from "./dialect.ts";
import { PLAIN, type Records } from "./records.ts";
import type { Body } from "./rows.ts";

const HEADER = -1;
const FORMULA_BYTES = new Set([...FORMULA_STARTS].map((start) => start.charCodeAt(0)));

/** The new text of some cells of a record, by the table's columns. */
type Edits = (string | undefined)[];

/** Rewrites records with some cells left out, changed or added. The other cells keep their bytes. */
export class RecordSplicer {
  escapedCells = 0;
  /** Rows that were left with nothing but separators and blanks. */
  emptyRows = 0;

  private readonly body: Body;
  private readonly plan: ExportPlan;
  private readonly out: OutputBuffer;
  private readonly onlyEditsDiffer: boolean;
  private readonly delimiter: Uint8Array;
  private readonly separator: Uint8Array;
  private readonly matcher: CellMatcher;
  /** The current row's edits. One array is reused for every row. */
  private readonly edits: Edits = [];
  /** For each of the plan's columns, the cell of a record in whose place it stands. */
  private readonly sources: readonly number[];
  private headerLines = 0;

  /** With `onlyEditsDiffer`, a record without an edit is copied whole. */
  constructor(body: Body, plan: ExportPlan, out: OutputBuffer, onlyEditsDiffer: boolean) {
    const { dialect, codec } = body;
    this.body = body;
    this.plan = plan;
    this.sources = sourcesOf(plan);
    this.out = out;
    this.onlyEditsDiffer = onlyEditsDiffer;
    this.delimiter = delimiterBytes(dialect, codec);
    this.separator =
      dialect.skipSpaces && dialect.delimiter !== " " ? Uint8Array.of(...this.delimiter, 32) : this.delimiter;
    this.matcher = new CellMatcher(codec);
  }

  /** With `names`, the first line takes them, and stands for all `nameRows` lines. */
  writeHeader(records: Records, names: Map<number, string> | undefined, nameRows: number): void {
    for (let record = 0; record < records.rowCount; record++) {
      if (records.cells(record).every((cell) => trimBlanks(cell) === "")) continue;
      if (this.headerLines === 0)
        this.writeRecord(
          records,
          record,
          HEADER,
          this.plan.table.columns.map((_, column) => names?.get(column)),
        );
      else if (!names || this.headerLines >= nameRows) this.writeRecord(records, record, HEADER);
      this.headerLines++;
    }
  }

  writeNewHeader(names: Map<number, string>, lineEnd: Uint8Array): void {
    [...names.values(), ...this.plan.added.map(({ name }) => name)].forEach((name, at) => {
      if (at > 0) this.out.append(this.separator);
      this.writeText(this.escaped(name));
    });
    this.out.append(lineEnd);
  }

  async writeRows(records: Records, edits: EditReader, reorderer?: Reorderer): Promise<void> {
    for (let record = 0; record < records.rowCount;) {
      while (records.firstRow + record >= edits.end) await edits.advance();
      const end = Math.min(records.rowCount, edits.end - records.firstRow);
      this.writeStretch(records, record, end, edits, reorderer);
      record = end;
    }
  }

  private writeStretch(records: Records, start: number, end: number, edits: EditReader, reorderer?: Reorderer): void {
    for (let record = start; record < end; record++) {
      const row = records.firstRow + record;
      if (!this.plan.includes(row)) continue;
      const [own, written] = [this.editsOf(row, edits), this.out.length];
      if (own || !this.onlyEditsDiffer) this.writeRecord(records, record, row, own);
      else this.out.append(records.bytes, records.recordStarts[record], records.recordEnds[record]);
      reorderer?.add(this.plan.positions![row]!, this.out.cut(written));
    }
  }

  private writeRecord(records: Records, record: number, row: number, edits?: Edits): void {
    const { columns, added } = this.plan;
    const { sources } = this;
    const { dialect, codec, columnCount } = this.body;
    const cellCount = records.cellCounts[record]!;
    // A short row stays short, unless something must stand after its end.
    let width = cellCount < columnCount ? sources.findLastIndex((source) => source < cellCount) + 1 : columns.length;
    if (
      width < columns.length &&
      (width === 0 || added.length > 0 || columns.slice(width).some((column) => edits?.[column]))
    )
      width = columns.length;
    const isEmpty = added.length === 0 && !this.keepsValue(records, record, edits);

    // Without quotes, a lone blank cell would be a blank line.
    if (isEmpty && width === 1 && cellCount <= columnCount) {
      this.out.append(
        codec.encode(
          dialect.quote + (edits?.[columns[0]!] ?? records.cell(record, sources[0]!) ?? "") + dialect.quote,
        )!,
      );
    } else this.writeCells(records, record, row, width, edits);
    if (isEmpty && row !== HEADER && (columns.length > 1 || dialect.quote === "")) this.emptyRows++;
    const lineEnd = this.savedEnd(records, records.firstCells[record]! + cellCount - 1);
    this.out.append(records.bytes, lineEnd, records.recordEnds[record]!);
  }

  private editsOf(row: number, reader: EditReader): Edits | undefined {
    let hasEdit = false;
    for (const column of this.plan.editedColumns) {
      const text = reader.editOf(row, column);
      this.edits[column] = text === null ? "" : text;
      hasEdit ||= text !== undefined;
    }
    return hasEdit ? this.edits : undefined;
  }

  private escaped(text: string): string {
    if (!this.plan.escapeFormulas || !looksLikeFormula(text)) return text;
    this.escapedCells++;
    return `'${text}`;
  }

  private keepsValue(records: Records, record: number, edits?: Edits): boolean {
    const first = records.firstCells[record]!;
    const cellCount = records.cellCounts[record]!;
    for (let at = 0; at < this.sources.length; at++) {
      const [edit, source] = [edits?.[this.plan.columns[at]!], this.sources[at]!];
      if (edit === undefined ? source < cellCount && !this.matcher.isBlank(records, first + source) : trimBlanks(edit))
        return true;
    }
    for (let column = this.body.columnCount; column < cellCount; column++) {
      if (!this.matcher.isBlank(records, first + column)) return true;
    }
    return false;
  }

  /** The first `width` of the plan's columns, then the added ones, then the extra cells of a long row. */
  private writeCells(records: Records, record: number, row: number, width: number, edits?: Edits): void {
    const { out, delimiter } = this;
    const { columns, added } = this.plan;
    const cellCount = records.cellCounts[record]!;
    const last = records.firstCells[record]! + cellCount - 1;
    // Where spaces separate, an empty last cell needs quotes once another follows it.
    const endsEmpty = added.length > 0 && records.kinds[last] === PLAIN && records.starts[last] === records.ends[last];
    for (let at = 0; at < width; at++) {
      const column = this.sources[at]!;
      const edit = edits?.[columns[at]!];
      if (at > 0) out.append(edit === undefined ? delimiter : this.separator);
      if (edit !== undefined) {
        this.writeText(this.escaped(edit));
        continue;
      }
      if (column < cellCount) this.writeOwnCell(records, record, column, row, at === 0);
      if (column >= cellCount - Number(endsEmpty)) this.writeText("");
    }
    for (const column of added) {
      out.append(this.separator);
      this.writeText(
        this.escaped(row === HEADER ? (this.headerLines > 0 ? "" : column.name) : (column.cellOf(row) ?? "")),
      );
    }
    for (let column = this.body.columnCount; column < cellCount; column++) {
      out.append(delimiter);
      this.writeOwnCell(records, record, column, row, false);
    }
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
    this.writeText(`'${text}`);
    return true;
  }

  /** Where a cell ends in the file: after its closing quote, and any blanks that follow that. */
  private savedEnd({ bytes, ends, kinds }: Records, cell: number): number {
    let end = ends[cell]!;
    if (kinds[cell] === PLAIN) return end;
    for (end++; bytes[end] !== LF && bytes[end] !== CR && !startsWith(bytes, this.delimiter, end);) end++;
    return end;
  }

  private writeText(text: string): void {
    const { dialect, codec } = this.body;
    const saved = writeCell(text, dialect);
    if (saved !== null && this.out.appendAscii(saved)) return;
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
    this.out.append(bytes);
  }
}
