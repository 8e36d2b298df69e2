import type { ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { editsByColumn, isFilled } from "../../core/table/edits.ts";
import { isInFile } from "../../core/table/table.ts";
import { KIND_OF } from "../value-kinds.ts";
import type { CopiedStyles } from "./copied-styles.ts";
import { clockSerialOf, dateText, serialOf } from "./dates.ts";
import { encodeText } from "./escapes.ts";
import { type DateFormat, GENERAL, MOST_DECIMALS, type NumberFormat, parseFormat } from "./number-format.ts";
import { EXCEL_DIGITS, numberText } from "./number-text.ts";
import type { Original } from "./original.ts";
import type { Placement } from "./placement.ts";
import { SheetParser, sheetText } from "./sheet-parser.ts";
import { inlineString, type StoredCell } from "./stored-rows.ts";
import type { Workbook } from "./workbook.ts";
import { readXml } from "./xml.ts";

/** So many of a column's values show how it is stored. */
const SAMPLED_CELLS = 2000;
const ISO_DAY = parseFormat("y") as DateFormat;
/** General and Text, which say nothing of how a value should look. */
const NEUTRAL_FORMATS = new Set(["0", "49"]);

const SPELLINGS = {
  number: /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i,
  boolean: /^(true|false)$/i,
  date: /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,3})?)?Z?)?$/,
  time: /^-?\d+:\d\d(:\d\d(\.\d{1,3})?)?$/,
  string: /^/,
};
type Spelling = keyof typeof SPELLINGS;

const spellingOf = (text: string): Spelling =>
  (Object.keys(SPELLINGS) as Spelling[]).find((spelling) => SPELLINGS[spelling].test(text))!;

/** One way in which a column stores values, and how many of them. */
export interface Storage {
  spelling: Spelling;
  isString: boolean;
  style: string | undefined;
  count: number;
}

/** For each column that may get cells of no type, the ways in which its own values are stored, the commonest first. */
export async function sampleStorage(
  { workbook, sheet, spooled }: Original,
  plan: ExportPlan,
  placement: Placement,
  job: Job,
): Promise<Map<number, Storage[]>> {
  const editsOf = editsByColumn(plan.table.edits);
  const filled = plan.editedColumns.filter(
    (column) => editsOf(column).some(({ typeAfter }) => typeAfter) && isInFile(plan.table, column),
  );
  const samples = new Map(filled.map((column) => [column, { size: 0, found: new Map<string, Storage>() }]));
  const parser = new SheetParser(workbook, {
    cell(line, sheetColumn, value, type, style) {
      const column = sheetColumn - spooled.firstColumn;
      const sample = samples.get(column);
      if (!sample || sample.size === SAMPLED_CELLS) return;
      const row = placement.rowAt(line);
      if (row === undefined || plan.isGap(row, column) || isFilled(editsOf(column), row)) return;
      const spelling = spellingOf(sheetText(value, workbook).trim());
      const key = `${spelling} ${type} ${style}`;
      if (!sample.found.has(key))
        sample.found.set(key, { spelling, isString: type === "string", style: style?.toString(), count: 0 });
      sample.found.get(key)!.count++;
      sample.size++;
    },
    afterPiece: async () => ([...samples.values()].every(({ size }) => size === SAMPLED_CELLS) ? "stop" : undefined),
  });
  if (filled.length > 0) await readXml(workbook.archive, sheet.part, parser, job);
  return new Map(
    [...samples].map(([column, { found }]) => [column, [...found.values()].sort((a, b) => b.count - a.count)]),
  );
}

/** Undefined for a code, whose zeros or last digits a number would lose. */
function storedNumberOf(text: string, format: NumberFormat): string | undefined {
  const stored = String(Number(text));
  if (!Number.isFinite(Number(text))) return undefined;
  const kind = KIND_OF.number(text);
  if (kind.kind === "number" && !kind.fitsDouble) return undefined;
  if (/^-?0\d/.test(text)) return format.kind === "digits" && numberText(stored, format) === text ? stored : undefined;
  return /^-?\d+$/.test(text) && text.replace("-", "").length > EXCEL_DIGITS && stored !== text ? undefined : stored;
}

/** The number format that shows a value as it is spelled. Undefined for General. */
function formatCodeFor(text: string, spelling: Spelling): string | undefined {
  if (spelling === "time") return "[h]:mm:ss";
  if (spelling === "date") return text.length > 10 ? "yyyy\\-mm\\-dd\\ hh:mm:ss" : "yyyy\\-mm\\-dd";
  const decimals = /\.(\d+)$/.exec(text)?.[1]!.length;
  return decimals ? `0.${"0".repeat(Math.min(decimals, MOST_DECIMALS))}` : undefined;
}

const suits = ({ kind }: NumberFormat, spelling: Spelling): boolean =>
  (kind === "digits") === (spelling === "number" || spelling === "boolean");

/** Stores the values that steps and added columns bring. Text never becomes a formula. */
export class NewCells {
  private readonly workbook: Workbook;
  private readonly styles: CopiedStyles;

  constructor(workbook: Workbook, styles: CopiedStyles) {
    this.workbook = workbook;
    this.styles = styles;
  }

  /**
   * A value is stored like the column's values that are spelled like it, so 12 is a number among numbers and text
   * among text codes. A gap that has a style of its own keeps that look.
   */
  cell(text: string, column: readonly Storage[], ownStyle: string | undefined, isText: boolean): StoredCell {
    const spelling = spellingOf(text);
    const alike = column.find((storage) => storage.spelling === spelling);
    const usual = alike ?? column[0];
    const look = Number(ownStyle) ? ownStyle : usual?.style;
    if (spelling === "string" || usual?.isString || (isText && !alike)) return inlineString(encodeText(text), look);

    const formatted = [ownStyle, alike?.style].find(
      (style) => !NEUTRAL_FORMATS.has(this.styles.formatOf(style)) && suits(this.formatOf(style), spelling),
    );
    const value = this.valueOf(text, spelling, formatted === undefined ? GENERAL : this.formatOf(formatted));
    if (value === undefined) return inlineString(encodeText(text), look);
    const code = alike && spelling === "number" ? undefined : formatCodeFor(text, spelling);
    const format = formatted !== undefined ? this.styles.formatOf(formatted) : code ? this.styles.define(code) : "0";
    return { style: this.styles.withFormat(look, format), type: spelling === "boolean" ? "b" : undefined, value };
  }

  private formatOf(style: string | undefined): NumberFormat {
    return this.workbook.formats[Number(style ?? 0)] ?? GENERAL;
  }

  private valueOf(text: string, spelling: Spelling, format: NumberFormat): string | undefined {
    if (spelling === "boolean") return text.toLowerCase() === "true" ? "1" : "0";
    if (spelling === "number") return storedNumberOf(text, format);
    if (spelling === "time") return clockSerialOf(text)?.toString();
    const { is1904 } = this.workbook;
    const serial = serialOf(text, is1904);
    // 30 February would become a day in March.
    return serial !== undefined && dateText(Math.floor(serial), ISO_DAY, is1904) === text.slice(0, 10)
      ? String(serial)
      : undefined;
  }
}
