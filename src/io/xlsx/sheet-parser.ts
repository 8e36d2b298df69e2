import type { CellType } from "../../core/values/cell-type.ts";
import { quoted } from "../../core/wording.ts";
import { Tally } from "../tally.ts";
import { CellPosition } from "./cell-position.ts";
import { dateText, isoCellText } from "./dates.ts";
import { GENERAL } from "./number-format.ts";
import { numberText, storedNumber } from "./number-text.ts";
import { columnLetters } from "./references.ts";
import { RichText } from "./rich-text.ts";
import type { Workbook } from "./workbook.ts";
import { type Attributes, damagedWorkbook, type XmlHandler } from "./xml.ts";

const MOST_ELEMENT_NAMES = 1000;

/** Text, or the number of a shared string. */
export type SheetValue = string | number;

/** Rows count from 1, and columns from 0. */
export interface CellTaker {
  cell(row: number, column: number, value: SheetValue, type: CellType, style: string | undefined): void;
  /** A row that belongs to the table even if it holds nothing. */
  reach?(row: number): void;
  afterPiece(): Promise<"stop" | void>;
}

const dateOrTime = (text: string): CellType => (/^-?\d+:/.test(text) ? "time" : "date");

/** Turns a sheet's XML into its filled cells. The sheet's own <dimension> is often wrong, and is not used. */
export class SheetParser implements XmlHandler {
  readonly uncalculated = new Tally();
  readonly merges: string[] = [];
  /** The names of the elements around the cells, which tell what else the sheet has. */
  readonly elements = new Set<string>();
  formulas = 0;

  private readonly workbook: Workbook;
  private readonly taker: CellTaker;
  private readonly rich = new RichText();
  private readonly position = new CellPosition();
  private isInData = false;
  private cell: Attributes = {};
  private hasFormula = false;
  private hasValue = false;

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
      this.hasFormula = true;
      this.formulas++;
    } else {
      this.hasValue = true;
      this.rich.open(name);
    }
  }

  text(text: string): void {
    this.rich.text(text);
  }

  close(name: string): void {
    if (name === "c" && this.isInData) this.closeCell();
    else if (name === "sheetData") this.isInData = false;
    else this.rich.close(name);
  }

  afterPiece(): Promise<"stop" | void> {
    return this.taker.afterPiece();
  }

  private openCell(cell: Attributes): void {
    this.position.openCell(cell["r"]);
    this.cell = cell;
    this.hasFormula = this.hasValue = false;
  }

  private closeCell(): void {
    const stored = this.rich.take();
    const { t: type, s: style } = this.cell;
    if (stored !== "") this.readValue(stored, type, style);
    else if (this.hasFormula) {
      if (!this.hasValue || (type !== "str" && type !== "inlineStr")) this.uncalculated.add(this.position.row);
    } else if (type === undefined && style === undefined) {
      // A cell that is not there for its looks was written on purpose.
      this.taker.reach?.(this.position.row);
    }
  }

  private readValue(stored: string, type: string | undefined, style: string | undefined): void {
    if (type === "s") return this.give(this.sharedString(stored), "string");
    if (type === "inlineStr" || type === "str") return this.give(stored, "string");
    if (type === "e") return this.give(stored, "error");
    const trimmed = stored.trim();
    if (type === "b") return this.give(String(trimmed !== "0" && trimmed.toLowerCase() !== "false"), "boolean");
    const format = this.workbook.formats[Number(style ?? 0)] ?? GENERAL;
    if (type === "d") {
      const text = isoCellText(trimmed, format);
      return this.give(text, dateOrTime(text));
    }
    if (format.kind === "digits") return this.give(numberText(trimmed, format), "number");
    const date = dateText(storedNumber(trimmed), format, this.workbook.is1904);
    if (date === undefined) this.give(numberText(trimmed, GENERAL), "number");
    else this.give(date, dateOrTime(date));
  }

  private give(value: SheetValue, type: CellType): void {
    if (value !== "") this.taker.cell(this.position.row, this.position.column, value, type, this.cell["s"]);
  }

  private sharedString(stored: string): SheetValue {
    const index = Number(stored);
    const length = this.workbook.strings.lengthOf(index);
    if (!Number.isNaN(length)) return length > 0 ? index : "";
    const place = `${columnLetters(this.position.column)}${this.position.row}`;
    throw damagedWorkbook(`cell ${place} refers to text number ${quoted(stored)}, which is not in the file`);
  }
}
