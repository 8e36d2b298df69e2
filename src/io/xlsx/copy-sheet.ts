import type { EditReader } from "../edit-reader.ts";
import type { ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { formatCount, quoted } from "../../core/wording.ts";
import { Reorderer } from "../reorder.ts";
import { attributesXml, xmlPieces } from "./elements.ts";
import { encodeText } from "./escapes.ts";
import { keepLabels, mergesXml, sortMerges } from "./header-merges.ts";
import { checkLimit, EXCEL_LIMITS } from "./write.ts";
import type { NewCells, Storage } from "./new-cells.ts";
import type { Original } from "./original.ts";
import { DECLARATION, MAIN_NAMESPACE } from "./package-parts.ts";
import type { Placement } from "./placement.ts";
import { columnLetters } from "./references.ts";
import { printSettingsXml, SETTINGS, settingsXml } from "./sheet-settings.ts";
import { cellXml, inlineString, type StoredCell, type StoredRow, StoredRowParser } from "./stored-rows.ts";
import { damagedWorkbook } from "./xml.ts";

const PIECE_LENGTH = 2 ** 18;

export interface SheetCopy {
  original: Original;
  plan: ExportPlan;
  placement: Placement;
  /** The export's columns, with any empty ones at the left. */
  width: number;
  edits: EditReader;
  storage: ReadonlyMap<number, Storage[]>;
  newCells: NewCells;
  /** Set to 1 for each shared string that is written. */
  usedStrings: Uint8Array;
}

/** The cell that a step has written, or undefined where none has. */
function editedCell(copy: SheetCopy, row: number, column: number, style: string | undefined): StoredCell | undefined {
  const { plan, edits, storage, newCells } = copy;
  const text = edits.editOf(row, column);
  if (!text) return text === undefined ? undefined : { style };
  if (text.length > EXCEL_LIMITS.characters)
    checkLimit(
      `The cell of ${quoted(plan.table.columns[column]!.name)} in row ${formatCount(row + 1)}`,
      text.length,
      "characters",
    );
  const [type, ways = []] = [edits.typeOf(row, column, text), storage.get(column)];
  if (type === "string") return inlineString(encodeText(text), style);
  if (type)
    return newCells.cell(
      text,
      ways.filter(({ isString }) => !isString),
      style,
      false,
    );
  return newCells.cell(text, ways, style, plan.textColumns.has(column));
}

/** An added column's name looks like the name before it. */
function addedCells(
  { plan, newCells }: SheetCopy,
  row: number,
  at: number,
  before: StoredCell | undefined,
): StoredCell[] {
  if (row < 0)
    return plan.added.map(({ name }) =>
      at === 0 ? inlineString(encodeText(name), before?.style) : { style: before?.style },
    );
  const hasCommas = plan.table.read.decimal === ",";
  return plan.added.map((column) => {
    const text = column.cellOf(row);
    return text ? newCells.cell(hasCommas ? text.replace(/^(\d+),(\d+)$/, "$1.$2") : text, [], undefined, false) : {};
  });
}

/** The XML of the export's line `at`, which counts from 0. */
function rowXml(copy: SheetCopy, { attributes, cells }: StoredRow, row: number, at: number): string {
  const { original, plan, placement, usedStrings } = copy;
  const byPlace = new Map<number, StoredCell>();
  for (const [column, cell] of cells) {
    const [start, end] = placement.columnsOf(column);
    for (let place = start; place < Math.min(end, EXCEL_LIMITS.columns); place++) byPlace.set(place, cell);
  }
  plan.columns.forEach((column, offset) => {
    const place = original.spooled.firstColumn + offset;
    const [name, style] = [at === 0 ? placement.names?.get(column) : undefined, byPlace.get(place)?.style];
    const cell = row < 0 ? name && inlineString(encodeText(name), style) : editedCell(copy, row, column, style);
    if (cell) byPlace.set(place, cell);
  });
  const before = byPlace.get(placement.firstAdded - 1);
  addedCells(copy, row, at, before).forEach((cell, added) => byPlace.set(placement.firstAdded + added, cell));
  const placed = [...byPlace];
  const line = String(at + 1);
  let xml = "";
  for (const [place, cell] of placed.sort(([a], [b]) => a - b)) {
    if (cell.type === "s") usedStrings[Number(cell.value)] = 1;
    xml += cellXml(columnLetters(place) + line, cell);
  }
  // A last row that is wholly missing is read only if it has a cell with no style.
  if (at === placement.lines.length - 1 && placed.every(([, { value }]) => value === undefined))
    xml += cellXml(columnLetters((placed.at(-1)?.[0] ?? -1) + 1) + line, {});
  return `<row r="${line}"${attributesXml({ ...attributes, r: undefined, spans: undefined })}>${xml}</row>`;
}

/** The source's sheet with the plan's rows and columns. A cell that no step wrote keeps its type, value and style. */
export async function* copiedSheet(copy: SheetCopy, job: Job): AsyncGenerator<string> {
  const { original, plan, placement, edits } = copy;
  const { lines, rows } = placement;
  const inHeader = sortMerges(original).inHeader.filter(({ top }) => top > placement.joinedThrough);
  const parser = new StoredRowParser(SETTINGS);
  const reorderer = plan.positions && new Reorderer(lines.length);
  const rowLines = reorderer ? [...rows.keys()].filter((at) => rows[at]! >= 0) : [];
  let [xml, next, hasStarted] = ["", 0, false];

  /** Rows that the sheet leaves out, being empty, may still be rows of the table. */
  async function* writeThrough(last: number, stored: ReadonlyMap<number, StoredRow>): AsyncGenerator<string> {
    for (; next < lines.length && lines[next]! <= last; next++) {
      const [line, row] = [lines[next]!, rows[next]!];
      const own = stored.get(line) ?? { line, attributes: {}, cells: new Map() };
      while (row >= edits.end) await edits.advance();
      if (row < 0) keepLabels(own, inHeader, placement);
      const at = plan.positions && row >= 0 ? rowLines[plan.positions[row]!]! : next;
      if (reorderer) reorderer.addText(at, rowXml(copy, own, row, at));
      else xml += rowXml(copy, own, row, at);
      if (reorderer) await reorderer.flushIfFull();
      if (xml.length < PIECE_LENGTH) continue;
      yield xml;
      xml = "";
    }
  }

  let lastLine = 0;
  for await (const _ of xmlPieces(original.workbook.archive, original.sheet.part, parser, job)) {
    if (!parser.hasReachedRows) continue;
    if (!hasStarted)
      yield `${DECLARATION}<worksheet xmlns="${MAIN_NAMESPACE}">${settingsXml(parser.sheet, placement, plan.added, copy.width)}<sheetData>`;
    hasStarted = true;
    const stored = new Map<number, StoredRow>();
    for (const row of parser.takeRows()) {
      if (row.line > lastLine) stored.set((lastLine = row.line), row);
      else if ([...row.cells.values()].some(({ value }) => value !== undefined))
        throw damagedWorkbook(`row ${row.line} comes after row ${lastLine}`);
    }
    yield* writeThrough(lastLine, stored);
  }
  yield* writeThrough(Infinity, new Map());
  for await (const texts of reorderer?.texts(job) ?? []) yield texts.join("");
  yield `${xml}</sheetData>${mergesXml(inHeader, placement)}${printSettingsXml(parser.sheet)}</worksheet>`;
}
