import type { DropRows } from "../../core/steps/drop-rows.ts";
import { isGap } from "../cells.ts";
import { countOf, isUnderSql } from "../score.ts";
import type { SparkStep } from "./step.ts";

export const dropRows: SparkStep<DropRows> = (chain, { below, maxMissing }, view) => {
  const gaps = countOf(chain.remaining.map(({ state }) => isGap(state)));
  chain.keepRows(view, [
    ...(below ? [`NOT ${isUnderSql(chain.score, below)}`] : []),
    ...(maxMissing === undefined ? [] : [`${gaps} <= ${maxMissing}`]),
  ]);
};
