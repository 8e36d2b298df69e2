import { cellText } from "../steps/cell-text.ts";
import type { DecimalMark } from "../values/number.ts";
import type { Fill } from "./registry.ts";

/** The cell that a constant fill writes. */
export const constantText = ({ value = null }: Fill, decimal: DecimalMark): string | null => cellText(value, decimal);
