import { literal, type Span, type XmlCursor } from "./xml-cursor.ts";

const [SPACE, QUOTE, GREATER, A, Z] = [32, 34, 62, 65, 90];
/** XFD, Excel's last column, has three letters. */
const MOST_COLUMNS_LETTERED = 26 ** 3 + 26 ** 2 + 26;

const ROW = {
  bare: literal("<row>"),
  numbered: literal('<row r="'),
  end: literal('">'),
  more: literal('" '),
  empty: literal('"/>'),
  close: literal("</row>"),
};
const C = { open: literal("<c"), close: literal("</c>") };
const V = { open: literal("<v>"), close: literal("</v>"), empty: literal("<v/>"), spaced: literal("<v />") };
const F = { start: literal("<f"), close: literal("</f>") };
const IS = { open: literal("<is>"), close: literal("</is>") };
const ATTRIBUTE = { r: literal(' r="'), s: literal(' s="'), t: literal(' t="') };
const TAG_END = { empty: literal("/>"), spaced: literal(" />") };
const INLINE = { start: literal("inlineSt"), end: literal('r"') };
const SHORT_TYPES = ["s", "n", "str", "b", "e", "d"].map((name) => ({ name, value: literal(`${name}"`) }));

/** A cell, whose span is its stored value. */
export interface RegularCell extends Span {
  isVerbatim: boolean;
  /** -1 when the cell does not say. */
  column: number;
  style: number | undefined;
  type: string | undefined;
  hasFormula: boolean;
  /** It has an element for a value, if only an empty one. */
  hasValue: boolean;
}

export interface RegularRow {
  number: number | undefined;
  cells: RegularCell[];
}

function readColumn(xml: XmlCursor): number {
  let column = 0;
  for (let letter = xml.bytes[xml.at]!; letter >= A && letter <= Z; letter = xml.bytes[++xml.at]!) {
    column = 26 * column + letter - A + 1;
    if (column > MOST_COLUMNS_LETTERED) return -1;
  }
  return xml.integer() >= 0 && xml.skipByte(QUOTE) ? column - 1 : -1;
}

function readType(xml: XmlCursor): string | undefined {
  if (xml.skip(INLINE.start)) return xml.skip(INLINE.end) ? "inlineStr" : undefined;
  for (const { name, value } of SHORT_TYPES) if (xml.skip(value)) return name;
  return undefined;
}

function readAttributes(xml: XmlCursor, cell: RegularCell): boolean {
  if (xml.skip(ATTRIBUTE.r) && (cell.column = readColumn(xml)) < 0) return false;
  while (xml.isAt(SPACE)) {
    if (cell.type === undefined && xml.skip(ATTRIBUTE.t)) {
      if ((cell.type = readType(xml)) === undefined) return false;
    } else if (cell.style === undefined && xml.skip(ATTRIBUTE.s)) {
      if ((cell.style = xml.integer()) < 0 || !xml.skipByte(QUOTE)) return false;
    } else break;
  }
  return true;
}

function skipFormula(xml: XmlCursor, cell: RegularCell): boolean {
  const tag = xml.isAt(SPACE) ? xml.skipTag() : xml.skipByte(GREATER) ? "open" : undefined;
  cell.hasFormula = true;
  if (tag !== "open") return tag !== undefined;
  xml.text();
  return xml.skip(F.close);
}

function readValue(xml: XmlCursor, cell: RegularCell): boolean {
  if (xml.skip(V.open)) {
    xml.text();
    if (!xml.skip(V.close)) return false;
  } else if (xml.skip(IS.open)) {
    if (!xml.textElement() || !xml.skip(IS.close)) return false;
  } else {
    cell.hasValue = xml.skip(V.empty) || xml.skip(V.spaced);
    return true;
  }
  cell.start = xml.start;
  cell.end = xml.end;
  cell.isVerbatim = xml.isVerbatim;
  return (cell.hasValue = true);
}

function readCell(xml: XmlCursor): RegularCell | undefined {
  const cell: RegularCell = {
    bytes: xml.bytes,
    start: 0,
    end: 0,
    isVerbatim: true,
    column: -1,
    style: undefined,
    type: undefined,
    hasFormula: false,
    hasValue: false,
  };
  if (!readAttributes(xml, cell)) return undefined;
  if (!xml.skipByte(GREATER)) return xml.skip(TAG_END.empty) || xml.skip(TAG_END.spaced) ? cell : undefined;
  if (xml.skip(F.start) && !skipFormula(xml, cell)) return undefined;
  return readValue(xml, cell) && xml.skip(C.close) ? cell : undefined;
}

/**
 * The next row, if it is written as spreadsheet programs and the common libraries write rows. Any other, such as one
 * with rich text, a comment or a prefix on its names, is left to the XML parser.
 */
export function readRegularRow(xml: XmlCursor): RegularRow | undefined {
  const row: RegularRow = { number: undefined, cells: [] };
  if (!xml.skip(ROW.bare)) {
    if (!xml.skip(ROW.numbered) || (row.number = xml.integer()) < 0) return undefined;
    const tag = xml.skip(ROW.end) ? "open" : xml.skip(ROW.more) ? xml.skipTag() : xml.skip(ROW.empty) && "empty";
    if (tag !== "open") return tag ? row : undefined;
  }
  for (xml.skipSpace(); xml.skip(C.open); xml.skipSpace()) {
    const cell = readCell(xml);
    // In a row without a number, a cell's reference would give it one.
    if (!cell || (row.number === undefined && cell.column >= 0)) return undefined;
    row.cells.push(cell);
  }
  return xml.skip(ROW.close) ? row : undefined;
}
