import type { Replace } from "../../core/steps/replace.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { literal, refusal, trimmed } from "../sql.ts";
import { cellSql, lookedUp, rowsOf, valueEdit } from "./edits.ts";
import type { SparkStep } from "./step.ts";

export const replace: SparkStep<Replace> = async (chain, step, view) => {
  const column = chain.column(step.column, view);
  const rows = await rowsOf(chain, view, step.where);
  const [exact, loose]: [string, string][][] = [[], []];
  for (const { from, to } of step.values) {
    if (typeof from === "number") throw refusal(view.title.replace("Step", "step"), "Run it without Spark.");
    // In an array, so that an entry which empties the cell differs from no entry.
    const [text, value] = [String(from), `array(${cellSql(chain, column, to)})`];
    (trimBlanks(text) === text ? loose : exact)!.push([literal(text), value]);
  }
  const found = [
    ...(exact!.length > 0 ? [lookedUp(exact!, column.text)] : []),
    ...(loose!.length > 0 ? [lookedUp(loose!, trimmed(column.text))] : []),
  ];
  chain.change(view, [valueEdit(column, `coalesce(${[...found, `array(${column.text})`].join(",\n    ")})[0]`, rows)]);
};
