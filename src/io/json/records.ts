import { LacunaError } from "../../core/errors.ts";
import { linesAt } from "./lines-at.ts";
import { ARRAY, CLOSE_ARRAY, COMMA, NULL, OBJECT, SyntaxFault } from "./syntax.ts";
import { KIND } from "./tokens.ts";
import { type Pass, type TextWindow, withWindow } from "./window.ts";

const BACKTICK = 96;
export const NOT_YET = -1;
export const STOP = -2;

/** Where a file's records are: one after another, in an array that is the whole file, or in one inside a wrapper. */
export interface RecordPlace {
  container: "sequence" | "array" | "wrapper";
  /** After the opening bracket, if there is one. */
  from: number;
}

/** The end of the text, or the fence that closes a pasted block. */
export function isDataEnd(window: TextWindow, at: number): boolean {
  let end = at;
  while (window.bytes[end] === BACKTICK) end++;
  return window.isTextEnd(window.nextToken(end));
}

/** The start of an array's next item, or of its closing bracket. */
export function nextItem(window: TextWindow, isFirst: boolean): number {
  const at = window.nextToken(window.at);
  if (isFirst || window.bytes[at] === CLOSE_ARRAY) return at;
  if (window.bytes[at] !== COMMA) throw new SyntaxFault(at, "a comma or ]");
  const item = window.nextToken(at + 1);
  if (window.bytes[item] === CLOSE_ARRAY) throw new SyntaxFault(item, "a value");
  return item;
}

export const RECORDS_ADVICE =
  'Lacuna reads records that are objects, such as [{"name": "Ana", "age": 31}]. Save the data so (in pandas, orient="records"), or as CSV.';

export interface RecordVisitor {
  /**
   * Gets a record in token 0 of the window, whose `at` is still the end of the record before. After `NOT_YET`,
   * `betweenBatches` runs and the record is visited again. `STOP` ends the reading.
   */
  visit(window: TextWindow, row: number): void | typeof NOT_YET | typeof STOP;
  /** May read records from `row` on by itself, which are then not visited. It moves `at`, and gives their number. */
  readRun?(window: TextWindow, row: number): number;
  betweenBatches?(): Promise<void> | undefined;
}

/** Goes through the records, and gives the end of the last one. */
export function forEachRecord(
  pass: Pass,
  { container, from }: RecordPlace,
  { visit, readRun, betweenBatches }: RecordVisitor,
): Promise<number> {
  return withWindow(pass, from, async (window) => {
    const { tokens } = window;
    let row = 0;
    /** Gives the kind of a value that is no record, if it meets one. */
    const readAll = (): number | undefined => {
      for (;;) {
        const taken = readRun && row > 0 ? readRun(window, row) : 0;
        row += taken;
        if (taken > 0) continue;
        // A fault between records is reported at the end of the one before.
        window.recordStart = window.position;
        const start = container === "sequence" ? window.nextToken(window.at) : nextItem(window, row === 0);
        window.recordStart = window.offset + start;
        if (container === "sequence" ? isDataEnd(window, start) : window.bytes[start] === CLOSE_ARRAY) {
          const after = container === "array" ? window.nextToken(start + 1) : undefined;
          if (after === undefined || isDataEnd(window, after)) return undefined;
          throw new SyntaxFault(after, "the end of the file");
        }
        const end = window.settled(tokens.read(start));
        const kind = tokens.slots[KIND]!;
        if (kind !== OBJECT && kind !== NULL) return kind;
        const signal = visit(window, row);
        if (signal !== undefined) return signal;
        row++;
        window.at = end;
      }
    };
    let strayKind;
    while ((strayKind = await window.run(readAll, betweenBatches)) === NOT_YET) await betweenBatches?.();
    if (strayKind === undefined || strayKind === STOP) return window.position;
    const [line] = await linesAt(pass.text.source, [window.recordStart], pass.job);
    const seen = strayKind === ARRAY ? "an array" : "a plain value";
    throw new LacunaError("not-records", `Record ${row + 1}, on line ${line}, is ${seen}. ${RECORDS_ADVICE}`);
  });
}
