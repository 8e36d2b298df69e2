import type { RuleOf } from "../../core/rules/registry.ts";
import { comparedTypes } from "../../core/rules/checks/compare.ts";
import { LONGEST_NUMBER } from "../../core/values/number.ts";
import { DAY_MS } from "../../core/values/time-units.ts";
import type { SqlColumn } from "../cells.ts";
import { letting, trimmed } from "../sql.ts";
import { isLongWhole } from "../values/filter.ts";
import { cellValueSql, type SparkCheck } from "./check.ts";

/** Text in the order of the digits' value. */
const digitsOf = ({ text }: SqlColumn): string => `lpad(replace(${trimmed(text)}, '-', ''), ${LONGEST_NUMBER}, '0')`;
/** Bytes in the order of JavaScript's strings. */
const unitsOf = ({ text }: SqlColumn): string => `encode(${trimmed(text)}, 'UTF-16BE')`;
const isDay = (time: string, { text }: SqlColumn): string => `${time} % ${DAY_MS} = 0 AND NOT contains(${text}, ':')`;

export const compare: SparkCheck<RuleOf<"compare">> = async ({ is }, { columns, readingOf }) => {
  const [own, other] = columns as [SqlColumn, SqlColumn];
  const { tried, isKnown } = await comparedTypes(readingOf);
  const cases = {
    number: `WHEN isnan(pair.a) OR isnan(pair.b) THEN ${is === "!="}
      WHEN pair.a = pair.b AND ${isLongWhole(trimmed(own.text))} AND ${isLongWhole(trimmed(other.text))}
      THEN if(pair.a > 0, ${digitsOf(own)} ${is} ${digitsOf(other)}, ${digitsOf(other)} ${is} ${digitsOf(own)})`,
    date: `WHEN floor(pair.a / ${DAY_MS}) = floor(pair.b / ${DAY_MS}) AND (${isDay("pair.a", own)} OR ${isDay("pair.b", other)}) THEN 0 ${is} 0`,
  };
  const verdicts: string[] = [];
  for (const type of tried) {
    const pair = `named_struct('a', ${cellValueSql(own, await readingOf(0, type))},\n    'b', ${cellValueSql(other, await readingOf(1, type))})`;
    verdicts.push(
      letting(
        "pair",
        pair,
        `CASE WHEN pair.a + pair.b IS NULL THEN NULL\n      ${cases[type]}\n      ELSE pair.a ${is} pair.b END`,
      ),
    );
  }
  if (!isKnown || is === "=" || is === "!=") verdicts.push(`${unitsOf(own)} ${is} ${unitsOf(other)}`);
  return `coalesce(${verdicts.join(",\n    ")})`;
};
