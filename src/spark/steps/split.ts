import { requireFreeNames } from "../../core/steps/columns.ts";
import type { Split } from "../../core/steps/split.ts";
import { cannotRun } from "../../core/steps/step.ts";
import { isMissingSql, isPresent, NO_TEXT } from "../cells.ts";
import { asPattern, literal } from "../sql.ts";
import { javaPattern } from "../values/regex.ts";
import type { SteppedColumn } from "./chain.ts";
import type { SparkStep } from "./step.ts";

/** An empty match cuts nothing off where a part starts. */
const separatorOf = ({ at, pattern }: Split): string =>
  pattern === undefined ? asPattern(at!) : `(?>${javaPattern(pattern, true).source})(?!\\G)`;

export const split: SparkStep<Split> = (chain, step, view) => {
  const column = chain.column(step.column, view);
  const [of, count] = [chain.columns.indexOf(column), step.into.length];
  if (chain.sourceOf(column) === undefined) throw cannotRun(view.title, "only a column of the file can be split");
  requireFreeNames(chain.table, step.into, of, view.title);
  const { text, state, markers, condition, cellType } = column;
  // N/A is one gap, and not N and A. A pattern is a filter too, so it skips the cells that do not apply.
  const isCut = step.pattern === undefined ? `NOT ${isMissingSql(column)}` : isPresent(state);
  const { parts } = chain.define(view, {
    parts: `if(${isCut}, split(${text}, ${literal(separatorOf(step))}, ${count}), array(${text}))`,
  });
  column.isDropped = true;
  const edits = step.into.map((name, place) => {
    const part: SteppedColumn = {
      name,
      type: "text",
      markers,
      text: NO_TEXT,
      state,
      cellType: cellType && `if(${cellType} IS NULL, NULL, 'string')`,
      condition: condition && { ...condition, column: chain.columns.length },
      vanished: false,
      origin: "split",
      part: { of, place, count },
    };
    chain.columns.push(part);
    return { column: part, text: `nullif(try_element_at(${parts}, ${place + 1}), '')` };
  });
  chain.change(view, edits);
};
