import { mostPatterns } from "../core/summary/limits.ts";
import type { QueryContext } from "../engine/context.ts";
import { QUERIES } from "../engine/queries/index.ts";
import type { Request } from "../engine/types.ts";
import { referenceValues } from "../engine/rules/results.ts";
import type { SparkRequest } from "../spark/cells.ts";
import { cleanJob } from "../spark/clean-job.ts";
import { folderColumns, refuseAliases, refuseFileSettings, refuseUnlike } from "../spark/combining.ts";
import { countJob } from "../spark/count-job.ts";

export interface SqlRequest {
  job: "score" | "clean";
  input: string;
  output: string;
}

/** The SQL for data like the open file, which stands in for the sample. */
export async function sparkSql(
  caller: QueryContext,
  { recipe: given, context, job, input, output }: Request & SqlRequest,
): Promise<string> {
  refuseFileSettings(given);
  refuseAliases(given);
  const { files } = await QUERIES.lineUp(caller, { recipe: given, context });
  refuseUnlike(files);
  const recipe = await QUERIES.settledRecipe(caller, { recipe: given, context });
  const { read, columns } = await QUERIES.describe(caller, { recipe: given, context });
  const source = {
    location: input,
    read,
    columns: columns.filter(({ vanished }) => !vanished),
    partitions: folderColumns(files.map(({ name }) => name)),
    sourceColumn: given.read?.sourceColumn,
    checksFiles: true,
  };
  const request: SparkRequest = {
    source,
    recipe,
    context,
    sampleReading: (asked) => QUERIES.columnReading(caller, { recipe: given, context, ...asked }),
    sampleFill: (asked) => QUERIES.fillExamples(caller, { recipe: given, context, ...asked }),
    referenceValues: (file, key) => referenceValues(caller, file, key),
  };
  if (job === "score")
    return (await countJob(request, { mostPatterns: mostPatterns(columns.length), withPeriods: false, leaveOut: [] }))
      .sql;
  const decide = (position: number): Promise<string[]> =>
    QUERIES.droppedThrough(caller, { recipe: given, context, position });
  return (await cleanJob(request, { location: output, format: "same" }, decide, true)).sql;
}
