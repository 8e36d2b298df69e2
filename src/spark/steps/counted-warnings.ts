import type { Warning } from "../../core/errors.ts";
import { textOfHex } from "../job.ts";

/** A warning that depends on the data. */
export interface CountedWarning {
  /** The job counts the rows in which this holds, dropped ones included. */
  when: string;
  /** An aggregate of text over the same rows, for a warning that needs more than a count. */
  detail?: string;
  /** Without a `detail`, it is called only when some rows were counted. */
  warn(rows: number, detail: string): Warning | undefined;
}

/** One aggregate over every row of the chain's last view. The detail is in hex, since it may hold tabs and line breaks. */
export const warningSql = ({ when, detail }: CountedWarning): string =>
  detail ? `concat(count_if(${when}), ' ', coalesce(hex(${detail}), ''))` : `count_if(${when})`;

/** `field` is what Spark printed for `warningSql`. */
export function warningFrom({ detail, warn }: CountedWarning, field: string): Warning[] {
  const [count, hex = ""] = field.split(" ");
  const rows = Number(count) || 0;
  const warning = detail || rows > 0 ? warn(rows, textOfHex(hex)) : undefined;
  return warning ? [warning] : [];
}
