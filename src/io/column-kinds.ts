import type { Job } from "../core/job.ts";
import { readDate } from "../core/values/date.ts";
import type { OutputTable } from "./output-rows.ts";

/** What all the values of a column have in common. A writer types a column only if it can give back this very text. */
export type ColumnKind =
  | { kind: "text" | "empty" | "boolean" }
  | { kind: "date" }
  | {
      kind: "timestamp";
      /** The digits after the seconds, and what stands between day and time and after both: the same in every value. */
      fractionDigits: number;
      separator: "T" | " ";
      zone: "" | "Z";
    }
  | {
      /** Written as in JSON: no plus, leading zero, thousands mark, unit or decimal comma. */
      kind: "number";
      /** The most digits before the point, and the fewest and most after it. Values with an exponent are left out. */
      wholeDigits: number;
      fewestDecimals: number;
      mostDecimals: number;
      hasExponent: boolean;
      /** Every value is what JavaScript prints for its double. */
      printsAsDouble: boolean;
      /** The most digits of any value, without zeros at either end. A double holds 15 for certain. */
      significantDigits: number;
    };

const NUMBER = /^-?(0|[1-9]\d*)(?:\.(\d+))?([eE][-+]?\d{1,3})?$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
const TIMESTAMP = /^\d{4}-\d\d-\d\d([T ])(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.(\d{1,9}))?(Z?)$/;
const TEXT: ColumnKind = { kind: "text" };

function kindOfCell(text: string): ColumnKind {
  const number = NUMBER.exec(text);
  if (number) {
    const [, whole = "", fraction = "", exponent] = number;
    const value = Number(text);
    const significantDigits = (whole + fraction).replace(/^0+/, "").replace(/(?<=[1-9])0+$/, "").length;
    if (!Number.isFinite(value) || Object.is(value, -0) || (value === 0 && significantDigits > 0)) return TEXT;
    return {
      kind: "number",
      wholeDigits: exponent ? 0 : whole.length,
      fewestDecimals: exponent ? Infinity : fraction.length,
      mostDecimals: exponent ? 0 : fraction.length,
      hasExponent: exponent !== undefined,
      printsAsDouble: String(value) === text,
      significantDigits,
    };
  }
  if (text === "true" || text === "false") return { kind: "boolean" };
  const stamp = TIMESTAMP.exec(text);
  if (!(stamp || DATE.test(text)) || !readDate(text.slice(0, 10), "day-first")) return TEXT;
  if (!stamp) return { kind: "date" };
  return {
    kind: "timestamp",
    separator: stamp[1] as "T" | " ",
    fractionDigits: stamp[2]?.length ?? 0,
    zone: stamp[3] as "" | "Z",
  };
}

function joined(all: ColumnKind, one: ColumnKind): ColumnKind {
  if (all.kind === "empty") return one;
  if (all.kind === "number" && one.kind === "number") {
    all.wholeDigits = Math.max(all.wholeDigits, one.wholeDigits);
    all.fewestDecimals = Math.min(all.fewestDecimals, one.fewestDecimals);
    all.mostDecimals = Math.max(all.mostDecimals, one.mostDecimals);
    all.significantDigits = Math.max(all.significantDigits, one.significantDigits);
    all.hasExponent ||= one.hasExponent;
    all.printsAsDouble &&= one.printsAsDouble;
    return all;
  }
  if (all.kind === "timestamp" && one.kind === "timestamp") {
    return all.separator === one.separator && all.fractionDigits === one.fractionDigits && all.zone === one.zone
      ? all
      : TEXT;
  }
  return all.kind === one.kind ? all : TEXT;
}

/** Looks at every value that an export will hold, since one leading zero in the last row makes a column text. */
export async function columnKinds(table: OutputTable, job: Job): Promise<ColumnKind[]> {
  const kinds = table.isText.map((isText): ColumnKind => (isText ? TEXT : { kind: "empty" }));
  for await (const rows of table.batches(job, "Choosing column types")) {
    for (const [column, first] of kinds.entries()) {
      let kind = first;
      for (let row = 0; row < rows.length && kind !== TEXT; row++) {
        const cell = rows[row]![column];
        if (typeof cell === "string")
          kind = table.decimal === "," && /^-?[1-9]\d{0,2}\.\d{3}$/.test(cell) ? TEXT : joined(kind, kindOfCell(cell));
      }
      kinds[column] = kind;
    }
    if (kinds.every((kind) => kind === TEXT)) break;
  }
  return kinds;
}
