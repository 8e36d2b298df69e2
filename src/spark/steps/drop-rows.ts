import type { DropRows } from "../../core/steps/drop-rows.ts";
import { isGap } from "../cells.ts";
import { countOf, isUnderSql } from "../score.ts";
import { rowsOf } from "./edits.ts";
import type { SparkStep } from "./step.ts";

export const dropRows: SparkStep<DropRows> = async (chain, { below, maxMissing, where, unless }, view) => {
  const rows = await rowsOf(chain, view, where ?? unless);
  if (rows) return chain.keepRows(view, [where ? `NOT ${rows}` : rows]);
  const gaps = countOf(chain.remaining.map(({ state }) => isGap(state)));
  chain.keepRows(view, [
    ...(below ? [`NOT ${isUnderSql(chain.score, below)}`] : []),
    ...(maxMissing === undefined ? [] : [`${gaps} <= ${maxMissing}`]),
  ]);
};
