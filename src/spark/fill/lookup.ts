import { bindStep } from "../../core/fill/bind-step.ts";
import { unfilledWarning, WHY_NO_LOOKUP } from "../../core/fill/warnings.ts";
import { numberSource } from "../../core/values/number.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { isGap, isPresent, letterOf } from "../cells.ts";
import { literal, trimmed, view } from "../sql.ts";
import type { SparkFill } from "./method.ts";

export const lookup: SparkFill = (chain, step, stepView) => {
  const { target, by } = bindStep(chain.table, step);
  const column = chain.columns[target]!;
  const value = trimmed(column.text);
  const keys = by
    .map((at) => chain.columns[at]!)
    .map((key) => `if(${isPresent(letterOf(key))}, ${trimmed(key.text)}, NULL)`);
  // Keys take earlier fills in, but a filled value is never learned from.
  const isKnown = [
    chain.kept,
    isPresent(letterOf(column)),
    ...(column.isFilled ? [`NOT ${column.isFilled}`] : []),
    ...(isNumberType(column.type) ? [`${value} RLIKE ${literal(numberSource(chain.decimal))}`] : []),
  ];
  const found = `found_${stepView.position + 1}`;
  chain.statements.push(
    view(
      found,
      `SELECT ${keys.map((key, at) => `${key} AS ${found}_key_${at}`).join(",\n  ")},\n  min(${value}) AS ${found}_value
FROM ${chain.from}\nWHERE ${isKnown.join(" AND ")}
GROUP BY ${keys.map((_, at) => at + 1).join(", ")}\nHAVING min(${value}) = max(${value})`,
    ),
  );
  chain.countedWarnings.push({
    when: `${chain.kept} AND ${isGap(column.state)} AND ${found}_value IS NULL`,
    warn: (cells) => unfilledWarning(step, cells, WHY_NO_LOOKUP),
  });
  chain.from = `${chain.from}\nLEFT JOIN ${found} ON ${keys.map((key, at) => `${key} = ${found}_key_${at}`).join(" AND ")}`;
  chain.fill(stepView, column, `${isGap(column.state)} AND ${found}_value IS NOT NULL`, `${found}_value`);
};
