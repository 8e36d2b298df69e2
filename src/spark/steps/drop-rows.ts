import type { DropRows } from "../../core/steps/drop-rows.ts";
import { isGap } from "../cells.ts";
import { countOf, isUnderSql } from "../score.ts";
import { listOf, literal } from "../sql.ts";
import type { StepChain, SteppedColumn } from "./chain.ts";
import { rowsOf } from "./edits.ts";
import type { SparkStep } from "./step.ts";

/** As `costlyCells` names them: "missing zip, city; invalid qty". */
function costlyCells({ remaining, weighting }: StepChain, { below, maxMissing }: DropRows): string {
  const costly = remaining.filter((_, at) => below && (weighting.weights[at] || weighting.required[at]));
  const list = (label: string, columns: SteppedColumn[], testOf: (column: SteppedColumn) => string | undefined) => {
    const names = columns.flatMap((column) =>
      testOf(column) ? `if(${testOf(column)}, ${literal(column.name)}, NULL)` : [],
    );
    return names.length > 0 ? `'${label} ' || nullif(concat_ws(', ',\n${listOf(names, "      ")}), '')` : "NULL";
  };
  const missing = list("missing", maxMissing === undefined ? costly : remaining, ({ state }) => isGap(state));
  return `concat_ws('; ', ${missing}, ${list("invalid", costly, ({ isInvalid }) => isInvalid)})`;
}

export const dropRows: SparkStep<DropRows> = async (chain, step, view) => {
  const { below, maxMissing, where, unless } = step;
  const rows = await rowsOf(chain, view, where ?? unless);
  if (rows) return chain.keepRows(view, [where ? `NOT ${rows}` : rows]);
  const gaps = countOf(chain.remaining.map(({ state }) => isGap(state)));
  const tests = [
    ...(below ? [`NOT ${isUnderSql(chain.score, below)}`] : []),
    ...(maxMissing === undefined ? [] : [`${gaps} <= ${maxMissing}`]),
  ];
  chain.keepRows(view, tests, costlyCells(chain, step));
};
