import type { CellType } from "../../core/values/cell-type.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import { fileChanged } from "../source.ts";
import type { Spool } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import type { Field } from "./field.ts";
import { forEachRecord } from "./records.ts";
import type { Survey } from "./survey.ts";
import { ARRAY, compact, ESCAPED_STRING, NULL, NUMBER, OBJECT, PLAIN_STRING } from "./syntax.ts";
import { END, KIND, NEXT, START, TOKEN_SLOTS, type Tokens } from "./tokens.ts";
import type { Pass } from "./window.ts";

/** Token 0 is the record, so it is never a cell. */
const ABSENT = 0;

/** Turns records into rows of cells. */
class Flattener {
  private readonly cells: CellSpool;
  private readonly root: Field;
  private readonly isUtf8: boolean;
  private readonly tokenOfColumn: Int32Array;
  private width = 0;
  /** Below any visit of the survey. */
  private visit = -1;
  private compacted = new Uint8Array(2 ** 10);

  constructor({ root, columns }: Survey, cells: CellSpool, isUtf8: boolean) {
    this.cells = cells;
    this.root = root;
    this.isUtf8 = isUtf8;
    this.tokenOfColumn = new Int32Array(columns.length);
  }

  add(tokens: Tokens): void {
    const { cells, tokenOfColumn } = this;
    this.width = 0;
    this.placeMembers(tokens, 0, this.root);
    for (let column = 0; column < this.width; column++) {
      const token = tokenOfColumn[column]!;
      if (token === ABSENT) cells.absent();
      else this.writeCell(tokens, token);
      tokenOfColumn[column] = ABSENT;
    }
    cells.endRow();
  }

  private placeMembers(tokens: Tokens, object: number, parent: Field): void {
    const { slots } = tokens;
    const visit = --this.visit;
    let field: Field | undefined;
    for (let token = object + TOKEN_SLOTS; token < slots[object + NEXT]!; token = slots[token + NEXT]!) {
      field = parent.childAt(tokens, token, field);
      if (!field) throw fileChanged();
      if (!field.children || slots[token + KIND] !== OBJECT) this.place(field, token);
      else {
        if (field.lastVisit === visit) this.place(field, ABSENT);
        this.placeMembers(tokens, token, field);
      }
      field.lastVisit = visit;
    }
  }

  private place(field: Field, token: number): void {
    if (field.children) for (const child of field.children.values()) this.place(child, token);
    else if (field.column >= 0) {
      this.tokenOfColumn[field.column] = token;
      if (field.column >= this.width) this.width = field.column + 1;
    }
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
    if (this.isUtf8 || tokens.isAscii) this.cells.utf8(bytes, start, end, type);
    else this.cells.text(tokens.codec.decode(bytes, start, end), type);
  }
}

export async function spoolRecords(pass: Pass, survey: Survey, spool: Spool): Promise<RecordRange> {
  const cells = new CellSpool(spool, "records");
  const flattener = new Flattener(survey, cells, pass.text.codec.encoding === "utf-8");
  // A reading that was cancelled has left its visits on the fields.
  forgetVisits(survey.root);
  await forEachRecord(
    pass,
    survey,
    ({ tokens }) => flattener.add(tokens),
    () => cells.flushIfFull(),
  );
  return cells.finish();
}

function forgetVisits(field: Field): void {
  field.lastVisit = -1;
  field.children?.forEach(forgetVisits);
}
