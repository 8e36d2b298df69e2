import { bindStep } from "../../core/fill/bind-step.ts";
import { unfilledWarning, WHY_NO_LOOKUP } from "../../core/fill/warnings.ts";
import { numberSource } from "../../core/values/number.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { isGap, isPresent, letterOf } from "../cells.ts";
import { cachedView, listOf, literal, trimmed } from "../sql.ts";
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
  const ids = keys.map((_, at) => `${found}_key_${at}`);
  // Spark finds distinct pairs by hashing, where it would sort every row for the least text of each key.
  const pairs = `SELECT DISTINCT\n${listOf([...keys.map((key, at) => `${key} AS ${ids[at]}`), `${value} AS known`])}
FROM ${chain.from}\nWHERE ${isKnown.join(" AND ")}`;
  // Once it knows the size, Spark sends a small lookup to the rows instead of shuffling them.
  chain.statements.push(
    ...cachedView(
      found,
      `SELECT ${ids.join(", ")}, min(known) AS ${found}_value FROM (${pairs})\nGROUP BY ${ids.join(", ")} HAVING count(*) = 1`,
    ),
  );
  chain.countedWarnings.push({
    when: `${chain.kept} AND ${isGap(column.state)} AND ${found}_value IS NULL`,
    warn: (cells) => unfilledWarning(step, cells, WHY_NO_LOOKUP),
  });
  // Only a gap needs its key trimmed. The other rows keep their text, since NULL would send them all to one task.
  const matches = keys.map(
    (key, at) => `if(${isGap(column.state)}, ${key}, ${chain.columns[by[at]!]!.text}) = ${ids[at]}`,
  );
  chain.from = `${chain.from}\nLEFT JOIN ${found} ON ${matches.join(" AND ")}`;
  chain.fill(stepView, column, `${isGap(column.state)} AND ${found}_value IS NOT NULL`, `${found}_value`);
};
