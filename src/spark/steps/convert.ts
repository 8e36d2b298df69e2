import { type Convert, declaredType, requireOrder, unconvertedWarning } from "../../core/steps/convert.ts";
import { addSkipped, noneSkipped } from "../../core/steps/skipped.ts";
import { DAY_OR_MONTH_FIRST } from "../../core/values/date.ts";
import type { InferredReading } from "../../core/values/infer-reading.ts";
import { isMissingSql, ROW_ORDER } from "../cells.ts";
import { demand, literal, trimmed } from "../sql.ts";
import { convertedSql } from "../values/convert.ts";
import { matchesSql } from "../values/regex.ts";
import type { StepChain, SteppedColumn, StepView } from "./chain.ts";
import { allOf, rowsOf } from "./edits.ts";
import { hasValue } from "./groups.ts";
import { type Deciding, refusedStep, type SparkStep } from "./step.ts";
import { survey } from "./survey.ts";

/** The column as a whole says which mark is its decimal one, what its unit is, and whether the day comes first. */
async function readingFor(
  chain: StepChain,
  column: SteppedColumn,
  { to, dateFormat }: Convert,
  view: StepView,
  deciding: Deciding,
): Promise<InferredReading> {
  const hints = { type: to, ...(dateFormat && { dateFormat }) };
  const reading = await chain.rules.readingOf(column, hints);
  if (!("unseen" in reading) || to === "boolean") return reading;
  if (!deciding.isForLater) return (await survey(chain, column, hints, view, deciding)).reading;
  if (to === "date") return reading;
  throw refusedStep(view, "Printed SQL takes the column's unit from a sample. Print it for a file on this machine.");
}

export const convert: SparkStep<Convert> = async (chain, step, view, deciding) => {
  const [column, { to }] = [chain.column(step.column, view), step];
  const reading = await readingFor(chain, column, step, view, deciding);
  requireOrder(step, reading, view.title);
  const rows = await rowsOf(chain, view, step.where);
  if (rows && to === "number" && reading.decimal === ",")
    throw refusedStep(view, 'With "where", it may mix decimal points with commas. Convert the whole column.');

  const { text, cellType } = column;
  const isDue = allOf(`NOT ${isMissingSql(column)}`, cellType && `NOT (${cellType} <=> '${to}')`, rows);
  const { due } = chain.define(view, { due: `if(${isDue}, ${trimmed(text)}, NULL)` });
  let { plain } = chain.define(view, { plain: `if(${due} IS NULL, NULL, ${convertedSql(due, to, reading)})` });
  const counts = allOf(chain.kept, hasValue(column), `${due} IS NOT NULL`);
  if (to === "date" && !reading.isOrderShown && !step.dateFormat) {
    // The sample had no date such as 01/02/2024, but the rest of the data may.
    const needsOrder = `${counts} AND ${matchesSql(due, DAY_OR_MONTH_FIRST)} AND coalesce(${plain}, ${convertedSql(due, to, { ...reading, dateFormat: "month-first" })}) IS NOT NULL`;
    const message = `${view.title} needs a "dateFormat", since the order of day and month is not known. The column holds `;
    plain = chain.define(view, {
      sure: `if(${demand(`NOT (${needsOrder})`, literal(message), due)}, ${plain}, NULL)`,
    }).sure;
  }

  const isSkipped = `${counts} AND ${plain} IS NULL`;
  chain.countedWarnings.push({
    when: isSkipped,
    detail: `min_by(left(${text}, 200), if(${isSkipped}, ${ROW_ORDER}, NULL))`,
    warn(count, first) {
      const skipped = noneSkipped();
      addSkipped(skipped, first);
      return count > 0 ? unconvertedWarning(view.title, to, { ...skipped, count }) : undefined;
    },
  });
  const declared = `'${declaredType(to, chain.cells.read)}'`;
  // "5" becomes 5 in JSON, though its text stays.
  const isChange =
    cellType && `coalesce(${plain} <> ${text} OR ${plain} IS NOT NULL AND ${cellType} <> ${declared}, false)`;
  chain.change(view, [{ column, text: `coalesce(${plain}, ${text})`, isChange, typeAfter: () => declared }]);
  if (!rows) column.convertedTo = to;
  if (!rows && to === "number") column.decimal = ".";
};
