import type { Warning } from "../core/errors.ts";
import type { Progress } from "../core/job.ts";
import { shortened } from "../core/wording.ts";

/** The exit status when the data is at fault, and not the input or the usage. */
export const FAILED_GATE = 1;

const WIDEST_CELL = 40;

/** A file's text must not move the cursor, set colours or turn the rest of a line around. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

export const printable = (text: string): string =>
  text.replace(CONTROLS, (control) => (/\s/.test(control) ? " " : "\uFFFD"));

export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

/** The same JSON value, with escapes for the controls that `JSON.stringify` lets through. */
export const printableJson = (json: string): string =>
  json.replace(CONTROLS, (control) =>
    control === "\n" ? control : `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${printable(text)}\u001B[K`);
}

export const showProgress = ({ task, done }: Progress): void => showStatus(`${task} ${Math.floor(done * 100)}%`);

export const clearProgress = (): void => showStatus("");

/** Aligned columns. Those that `numeric` names stand to the right. */
export function textTable(
  rows: readonly (readonly string[])[],
  numeric: (column: number) => boolean = () => false,
): string {
  const cells = rows.map((row) => row.map((cell) => printable(shortened(cell, WIDEST_CELL))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    numeric(column) ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function printWarnings(warnings: readonly Warning[]): void {
  clearProgress();
  for (const { code, message, remedy } of warnings) {
    const advice = remedy ? ` ${remedy.label} with "read": ${JSON.stringify(remedy.read)} in the recipe.` : "";
    console.error(`warning (${code}): ${printable(message + advice)}`);
  }
}

/** Prints a command's result as JSON, or for people. Warnings go to standard error either way. */
export function report(
  result: object,
  warnings: readonly Warning[],
  json: boolean | undefined,
  forPeople: () => string,
): void {
  printWarnings(warnings);
  const listedWarnings = warnings.map(({ code, message, line, count }) => ({ code, message, line, count }));
  const keepNaN = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  console.log(
    json
      ? printableJson(JSON.stringify({ ...result, warnings: listedWarnings }, keepNaN, 2))
      : printableLines(forPeople()),
  );
}
