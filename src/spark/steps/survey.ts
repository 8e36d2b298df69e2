import { columnSettings } from "../../core/gaps/rules.ts";
import { type ColumnHints, type InferredReading, inferReading } from "../../core/values/infer-reading.ts";
import { isPresent } from "../cells.ts";
import { textOfHex, linesOf } from "../job.ts";
import { trimmed } from "../sql.ts";
import type { StepChain, SteppedColumn, StepView } from "./chain.ts";
import type { Deciding } from "./step.ts";

const [MOST_VALUES, LONGEST_VALUE] = [5000, 100];

/** For data of which there is no sample here: one more job fetches a column's commonest values, to show how it is read. */
export async function survey(
  chain: StepChain,
  column: SteppedColumn,
  hints: Partial<ColumnHints>,
  { position }: StepView,
  { decide }: Deciding,
): Promise<{ reading: InferredReading; texts: string[] }> {
  const query = `SELECT 'value', count(*) AS cells, hex(left(${trimmed(column.text)}, ${LONGEST_VALUE})) AS text
FROM ${chain.from} WHERE ${chain.kept} AND ${isPresent(column.state)}
GROUP BY 3 ORDER BY cells DESC, hash(text), text LIMIT ${MOST_VALUES}`;
  const lines = await decide(position, {
    sql: chain.script([query]),
    read: (output) => linesOf(output, "value").map((fields) => fields.join(" ")),
  });
  const fields = lines.map((line) => line.split(" "));
  const [counts, texts] = [fields.map(([cells]) => Number(cells)), fields.map(([, text = ""]) => textOfHex(text))];
  const { name, firstName = name, decimal = chain.decimal } = column;
  const { type, dateFormat, centuryStart } = columnSettings(chain.rules.request.recipe, [firstName]).get(0) ?? {};
  const given = { name, decimal, type, dateFormat, centuryStart, ...hints };
  return { reading: { ...inferReading(texts, counts, given), ...(given.dateFormat && { isOrderShown: true }) }, texts };
}
