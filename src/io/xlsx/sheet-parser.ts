import type { CellType } from "../../core/values/cell-type.ts";
import { quoted } from "../../core/wording.ts";
import { Tally } from "../tally.ts";
import { UTF8 } from "../text/codec.ts";
import { CellPosition } from "./cell-position.ts";
import { dateText, isoCellText, serialIn } from "./dates.ts";
import type { ItemReader } from "./item-splitter.ts";
import { GENERAL } from "./number-format.ts";
import { isShownAsStored, numberText, storedNumber } from "./number-text.ts";
import { columnLetters } from "./references.ts";
import { readRegularRow, type RegularCell } from "./regular-row.ts";
import { RichText } from "./rich-text.ts";
import type { Workbook } from "./workbook.ts";
import { integerIn, type Span, unescaped, type XmlCursor } from "./xml-cursor.ts";
import { type Attributes, damagedWorkbook, type XmlHandler } from "./xml.ts";

const MOST_ELEMENT_NAMES = 1000;

/** Text, the number of a shared string, or bytes that are valid until `afterPiece` returns. */
export type SheetValue = string | number | Span;

export function sheetText(value: SheetValue, { strings }: Workbook): string {
  if (typeof value === "object") return UTF8.decode(value.bytes, value.start, value.end);
  return typeof value === "string" ? value : strings.textOf(value);
}

/** Rows count from 1, and columns from 0. */
export interface CellTaker {
  cell(row: number, column: number, value: SheetValue, type: CellType, style: number | undefined): void;
  /** A row that belongs to the table even if it holds nothing. */
  reach?(row: number): void;
  afterPiece(): Promise<"stop" | void>;
}

/** What a cell says beside its value. */
type CellFacts = Pick<RegularCell, "type" | "style" | "hasFormula" | "hasValue">;

const dateOrTime = (text: string): CellType => (/^-?\d+:/.test(text) ? "time" : "date");

/** Turns a sheet's XML into its filled cells. The sheet's own <dimension> is often wrong, and is not used. */
export class SheetParser implements XmlHandler {
  readonly uncalculated = new Tally();
  readonly merges: string[] = [];
  /** The names of the elements around the cells, which tell what else the sheet has. */
  readonly elements = new Set<string>();
  formulas = 0;
  readonly items: ItemReader = {
    name: "row",
    isReady: (depth) => depth === 2 && this.isInData && this.rich.isIdle,
    read: (xml) => this.readRow(xml),
  };

  private readonly workbook: Workbook;
  private readonly taker: CellTaker;
  private readonly rich = new RichText();
  private readonly position = new CellPosition();
  private isInData = false;
  private cell: CellFacts = { type: undefined, style: undefined, hasFormula: false, hasValue: false };

  constructor(workbook: Workbook, taker: CellTaker) {
    this.workbook = workbook;
    this.taker = taker;
  }

  open(name: string, attributes: () => Attributes): void {
    if (!this.isInData) {
      if (name === "sheetData") this.isInData = true;
      else if (name === "mergeCell" && this.merges.length < 2 ** 20) this.merges.push(attributes()["ref"] ?? "");
      else if (this.elements.size < MOST_ELEMENT_NAMES) this.elements.add(name);
    } else if (name === "c") this.openCell(attributes());
    else if (name === "row") this.position.openRow(attributes()["r"]);
    else if (name === "f") {
      this.cell.hasFormula = true;
      this.formulas++;
    } else {
      this.cell.hasValue = true;
      this.rich.open(name);
    }
  }

  text(text: string): void {
    this.rich.text(text);
  }

  close(name: string): void {
    if (name === "c" && this.isInData) this.takeCell(this.rich.take(), this.cell);
    else if (name === "sheetData") this.isInData = false;
    else this.rich.close(name);
  }

  afterPiece(): Promise<"stop" | void> {
    return this.taker.afterPiece();
  }

  private openCell({ r: reference, s: style, t: type }: Attributes): void {
    this.position.openCell(reference);
    this.cell = { type, style: style === undefined ? undefined : Number(style), hasFormula: false, hasValue: false };
  }

  private readRow(xml: XmlCursor): boolean {
    const row = readRegularRow(xml);
    if (!row) return false;
    this.position.openRow(row.number);
    for (const cell of row.cells) {
      this.position.moveToColumn(cell.column);
      if (cell.hasFormula) this.formulas++;
      if (cell.start === cell.end) this.takeCell("", cell);
      else if (!cell.isVerbatim) this.takeCell(unescaped(cell), cell);
      else if (!this.takeBytes(cell)) this.takeCell(UTF8.decode(cell.bytes, cell.start, cell.end), cell);
    }
    return true;
  }

  /** Takes a cell without decoding it, if its value is of a usual kind. */
  private takeBytes(cell: RegularCell): boolean {
    const { type, style } = cell;
    if (type === "inlineStr" || type === "str") this.give(cell, "string", style);
    else if (type === "s") {
      const index = integerIn(cell);
      if (index < 0 || !(this.workbook.strings.lengthOf(index) > 0)) return false;
      this.give(index, "string", style);
    } else return (type === undefined || type === "n") && this.takeNumber(cell);
    return true;
  }

  private takeNumber(cell: RegularCell): boolean {
    const format = this.workbook.formats[cell.style ?? 0] ?? GENERAL;
    if (format.kind === "digits") {
      if (!isShownAsStored(cell, format)) return false;
      this.give(cell, "number", cell.style);
    } else {
      const date = dateText(serialIn(cell), format, this.workbook.is1904);
      if (date === undefined) return false;
      this.give(date, dateOrTime(date), cell.style);
    }
    return true;
  }

  private takeCell(stored: string, { type, style, hasFormula, hasValue }: CellFacts): void {
    if (stored !== "") this.readValue(stored, type, style);
    else if (hasFormula) {
      if (!hasValue || (type !== "str" && type !== "inlineStr")) this.uncalculated.add(this.position.row);
    } else if (type === undefined && style === undefined) {
      // A cell that is not there for its looks was written on purpose.
      this.taker.reach?.(this.position.row);
    }
  }

  private readValue(stored: string, type: string | undefined, style: number | undefined): void {
    if (type === "s") return this.give(this.sharedString(stored), "string", style);
    if (type === "inlineStr" || type === "str") return this.give(stored, "string", style);
    if (type === "e") return this.give(stored, "error", style);
    const trimmed = stored.trim();
    if (type === "b") return this.give(String(trimmed !== "0" && trimmed.toLowerCase() !== "false"), "boolean", style);
    const format = this.workbook.formats[style ?? 0] ?? GENERAL;
    if (type === "d") {
      const text = isoCellText(trimmed, format);
      return this.give(text, dateOrTime(text), style);
    }
    if (format.kind === "digits") return this.give(numberText(trimmed, format), "number", style);
    const date = dateText(storedNumber(trimmed), format, this.workbook.is1904);
    if (date === undefined) this.give(numberText(trimmed, GENERAL), "number", style);
    else this.give(date, dateOrTime(date), style);
  }

  private give(value: SheetValue, type: CellType, style: number | undefined): void {
    if (value !== "") this.taker.cell(this.position.row, this.position.column, value, type, style);
  }

  private sharedString(stored: string): SheetValue {
    const index = Number(stored);
    const length = this.workbook.strings.lengthOf(index);
    if (!Number.isNaN(length)) return length > 0 ? index : "";
    const place = `${columnLetters(this.position.column)}${this.position.row}`;
    throw damagedWorkbook(`cell ${place} refers to text number ${quoted(stored)}, which is not in the file`);
  }
}
