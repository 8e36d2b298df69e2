import { mostPatterns } from "../core/summary/limits.ts";
import type { Engine } from "../engine/engine.ts";
import type { Request } from "../engine/types.ts";
import { cleanJob } from "../spark/clean-job.ts";
import { countJob } from "../spark/count-job.ts";

export interface SqlRequest {
  job: "score" | "clean";
  input: string;
  output: string;
}

/** The SQL for data like the open file, which stands in for the sample. */
export async function sparkSql(
  engine: Engine,
  { recipe: given, context }: Request,
  { job, input, output }: SqlRequest,
): Promise<string> {
  const recipe = await engine.query("settledRecipe", { recipe: given, context });
  const { read, columns } = await engine.query("describe", { recipe: given, context });
  const source = { location: input, read, columns: columns.filter(({ vanished }) => !vanished), checksHeaders: true };
  const request = { source, recipe, context };
  if (job === "score")
    return countJob(request, { mostPatterns: mostPatterns(columns.length), withPeriods: false, leaveOut: [] }).sql;
  const decide = (position: number): Promise<string[]> =>
    engine.query("droppedThrough", { recipe: given, context, position });
  return (await cleanJob(request, { location: output, format: "same" }, decide, true)).sql;
}
