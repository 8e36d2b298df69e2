import type { Warning } from "../errors.ts";
import { valueOf, type ValueReading } from "../values/reading.ts";
import { listed, quoted } from "../wording.ts";

/** A double holds this many digits for certain. */
export const SAFE_DIGITS = 15;

/** The source's number columns, for an export to a format that has numbers of its own. */
export interface NumberColumns {
  columns: ReadonlySet<number>;
  /** How each is read, when the recipe asks for plain numbers. */
  readings?: ReadonlyMap<number, ValueReading>;
}

/** `-.5`, `1.200,50` or `$3` as a program writes it. Undefined for a cell that does not fit, or would lose a digit. */
export function plainNumberText(text: string, reading: ValueReading): string | undefined {
  const value = valueOf(text.trim(), reading);
  const digits = text.replaceAll(/\D/g, "").replace(/^0+/, "").length;
  return Number.isFinite(value) && digits <= SAFE_DIGITS ? String(value) : undefined;
}

export function numbersAsText(names: readonly string[], arePlain: boolean): Warning[] {
  const cause = arePlain
    ? "A value there is no number, or has too many digits."
    : 'As numbers they would not keep their spelling. "Write plain numbers" (output.plainNumbers) allows that.';
  const message = `Written as text: ${listed(names.map(quoted))}. ${cause}`;
  return names.length > 0 ? [{ code: "numbers-as-text", message, count: names.length }] : [];
}
