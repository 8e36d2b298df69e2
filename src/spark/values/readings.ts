import { columnSettings } from "../../core/gaps/rules.ts";
import { type ColumnHints, type InferredReading, inferReading } from "../../core/values/infer-reading.ts";
import type { SparkRequest, SqlColumn } from "../cells.ts";
import type { SqlReading } from "./reading.ts";

/** How a sample reads a column after the first `steps` steps, had the recipe said `hints`. Undefined if it lacks it. */
export type SampleReading = (asked: {
  column: string;
  steps: number;
  hints: Partial<ColumnHints>;
}) => Promise<InferredReading | undefined>;

/** What a fill of a column starts from in a sample: values to spell its own by, and counts of usable cells and of gaps. */
export type SampleFill = (asked: {
  column: string;
  steps: number;
}) => Promise<{ examples: string[]; known: number; gaps: number } | undefined>;

/** How a column's text becomes values: as in the sample, or else as the recipe says of the column `firstName`. */
export async function readingOf(
  { sampleReading, recipe, source }: SparkRequest,
  { name, firstName = name, ...column }: SqlColumn,
  steps: number,
  hints: Partial<ColumnHints> = {},
): Promise<InferredReading & SqlReading> {
  const sampled = await sampleReading?.({ column: name, steps, hints });
  if (sampled) return sampled;
  const { dateFormat, centuryStart } = columnSettings(recipe, [firstName]).get(0) ?? {};
  const type = column.convertedTo ?? (dateFormat ? "date" : column.type);
  const given = { type, decimal: column.decimal ?? source.read.decimal, dateFormat, centuryStart, ...hints };
  return {
    ...inferReading([], [], given),
    ...(given.dateFormat && { isOrderShown: true }),
    unseen: { column: name, lacksOrder: !given.dateFormat },
  };
}
