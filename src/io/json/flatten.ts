import type { CellType } from "../../core/values/cell-type.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import { fileChanged } from "../source.ts";
import type { Spool } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import { type Field, newVisit } from "./field.ts";
import { forEachRecord } from "./records.ts";
import { RunReader } from "./runs.ts";
import type { Survey } from "./survey.ts";
import { ARRAY, compact, ESCAPED_STRING, NULL, NUMBER, OBJECT, PLAIN_STRING } from "./syntax.ts";
import { END, KIND, NEXT, START, TOKEN_SLOTS, type Tokens } from "./tokens.ts";
import type { Pass } from "./window.ts";

/** Token 0 is the record, so it is never a cell. */
const ABSENT = 0;

/** Turns records into rows of cells. A field with a column is a cell, and the objects of any other are flattened. */
export class Flattener {
  private readonly root: Field;
  private readonly cells: CellSpool;
  private readonly tokenOfColumn: number[] = [];
  private width = 0;
  private compacted = new Uint8Array(2 ** 10);

  constructor(root: Field, cells: CellSpool) {
    this.root = root;
    this.cells = cells;
  }

  /** Takes the record in token 0. False if it has a key that is no field, after which the flattener is of no use. */
  add(tokens: Tokens): boolean {
    const { cells, tokenOfColumn } = this;
    this.width = 0;
    if (!this.placeMembers(tokens, 0, this.root)) return false;
    for (let column = 0; column < this.width; column++) {
      const token = tokenOfColumn[column]!;
      if (token === ABSENT) cells.absent();
      else this.writeCell(tokens, token);
      tokenOfColumn[column] = ABSENT;
    }
    cells.endRow();
    return true;
  }

  private placeMembers(tokens: Tokens, object: number, parent: Field): boolean {
    const { slots } = tokens;
    const visit = newVisit();
    let field: Field | undefined;
    for (let token = object + TOKEN_SLOTS; token < slots[object + NEXT]!; token = slots[token + NEXT]!) {
      field = parent.childAt(tokens, token, field);
      if (!field) return false;
      if (field.column >= 0 || !field.children || slots[token + KIND] !== OBJECT) this.place(field, token);
      else {
        if (field.lastVisit === visit) this.place(field, ABSENT);
        if (!this.placeMembers(tokens, token, field)) return false;
      }
      field.lastVisit = visit;
    }
    return true;
  }

  private place(field: Field, token: number): void {
    const { column } = field;
    if (column < 0) return field.children?.forEach((child) => this.place(child, token));
    while (this.tokenOfColumn.length < column) this.tokenOfColumn.push(ABSENT);
    this.tokenOfColumn[column] = token;
    if (column >= this.width) this.width = column + 1;
  }

  private writeCell(tokens: Tokens, token: number): void {
    const { bytes, slots } = tokens;
    const kind = slots[token + KIND];
    const start = slots[token + START]!;
    const end = slots[token + END]!;
    if (kind === PLAIN_STRING) this.writeText(tokens, bytes, start + 1, end - 1, "string");
    else if (kind === NULL) this.cells.null();
    else if (kind === ESCAPED_STRING) this.cells.text(tokens.string(start, end), "string");
    else if (kind === ARRAY || kind === OBJECT) {
      if (this.compacted.length < end - start) this.compacted = new Uint8Array(2 * (end - start));
      const length = compact(bytes, start, end, this.compacted);
      this.writeText(tokens, this.compacted, 0, length, kind === ARRAY ? "list" : "object");
    } else this.cells.utf8(bytes, start, end, kind === NUMBER ? "number" : "boolean");
  }

  private writeText(tokens: Tokens, bytes: Uint8Array, start: number, end: number, type: CellType): void {
    if (tokens.isAscii || tokens.codec.encoding === "utf-8") this.cells.utf8(bytes, start, end, type);
    else this.cells.text(tokens.codec.decode(bytes, start, end), type);
  }
}

/** Reads a surveyed file again, into cells. */
export async function spoolRecords(pass: Pass, survey: Survey, spool: Spool): Promise<RecordRange> {
  const cells = new CellSpool(spool, "records");
  const flattener = new Flattener(survey.root, cells);
  const runs = new RunReader(pass, survey, survey.root);
  const target = { cells, columnCount: survey.columns.length };
  await forEachRecord(pass, survey, {
    readRun: (window) => runs.read(window, target),
    visit({ tokens }) {
      if (!flattener.add(tokens)) throw fileChanged();
    },
    betweenBatches: () => cells.flushIfFull(),
  });
  return cells.finish();
}
