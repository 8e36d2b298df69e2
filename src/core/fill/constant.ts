import type { Fill } from "./registry.ts";
import type { DecimalMark } from "../values/number.ts";

/** The cell that a constant fill writes. */
export const constantText = ({ value = null }: Fill, decimal: DecimalMark): string | null =>
  typeof value === "number" ? String(value).replace(".", decimal) : value === null ? null : String(value);
