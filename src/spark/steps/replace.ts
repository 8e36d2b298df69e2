import type { Replace } from "../../core/steps/replace.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { double, letting, literal, trimmed } from "../sql.ts";
import { writtenNumberSql } from "../values/number.ts";
import { cellSql, lookedUp, rowsOf, UNTYPED, valueEdit } from "./edits.ts";
import type { SparkStep } from "./step.ts";

export const replace: SparkStep<Replace> = async (chain, step, view) => {
  const column = chain.column(step.column, view);
  const rows = await rowsOf(chain, view, step.where);
  const entries: Record<"untrimmed" | "text" | "number", [string, string][]> = { untrimmed: [], text: [], number: [] };
  for (const { from, to } of step.values) {
    // In an array, so that an entry which empties the cell differs from no entry.
    const [text, value] = [String(from), `array(${cellSql(chain, column, to)})`];
    if (typeof from === "number") entries.number.push([double(from), value]);
    else entries[trimBlanks(text) === text ? "text" : "untrimmed"].push([literal(text), value]);
  }
  const number = writtenNumberSql(trimmed(column.text), column.decimal ?? chain.decimal);
  // A cell is looked up as it is, then trimmed, and then as a number. Adding 0 makes -0 the 0 of the recipe.
  const found = [
    [entries.untrimmed, column.text] as const,
    [entries.text, trimmed(column.text)] as const,
    [
      entries.number,
      letting("amount", number, "if(amount.prefix || amount.suffix = '', amount.value + 0D, NULL)"),
    ] as const,
  ].flatMap(([own, key]) => (own.length > 0 ? lookedUp(own, key) : []));
  const text = `coalesce(${[...found, `array(${column.text})`].join(",\n    ")})[0]`;
  chain.change(view, [{ ...valueEdit(column, text, rows), typeAfter: UNTYPED }]);
};
