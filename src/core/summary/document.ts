import * as z from "zod";
import { sumBy } from "../collections.ts";
import { LacunaError } from "../errors.ts";
import { FORMATS } from "../formats.ts";
import { parseDocument } from "../json.ts";
import type { ReadInfo } from "../read-settings.ts";
import { checkRecipe } from "../recipe/parse.ts";
import type { Recipe } from "../recipe/schema.ts";
import { COLUMN_TYPES } from "../values/types.ts";
import { type CountedCells, INVALID } from "./cells.ts";

const SUMMARY_VERSION = 2;

/** Version 2 adds the letter for invalid cells. A summary without any stays at 1, which older releases open. */
export const versionFor = (patterns: readonly CountedCells[]): 1 | 2 =>
  patterns.some(([cells]) => cells.includes(INVALID)) ? 2 : 1;

const count = z.int().min(0);

const schema = z.object({
  lacuna: z.literal("summary"),
  version: z.literal([1, SUMMARY_VERSION]),
  rows: count,
  read: z.looseObject({ format: z.enum(FORMATS), encoding: z.string(), delimiter: z.string().nullable() }),
  recipe: z.unknown(),
  /** How many steps the recipe lacks because they quote the data. */
  stepsLeftOut: count.optional(),
  /** The context that was in use, unless it is the recipe's first. */
  context: z.string().optional(),
  /** Columns that the data's metadata declares and the data lacks. */
  lacking: z.array(z.object({ name: z.string(), label: z.string(), type: z.enum(COLUMN_TYPES) })).optional(),
  columns: z.array(z.object({ name: z.string(), type: z.enum(COLUMN_TYPES), markers: z.array(z.string()) })),
  patterns: z.array(z.tuple([z.string().regex(/^[PMANI]*$/), count])),
  times: z
    .object({
      undated: count,
      strays: count,
      /** Its hours were counted from times without an offset. */
      isWallClock: z.boolean().optional(),
      /** Each has its name, its first instant, and the rows of each pattern by its place in `patterns`. */
      periods: z.array(z.tuple([z.string(), z.iso.datetime(), z.array(z.tuple([count, count]))])),
    })
    .optional(),
});

/** A table's gaps and invalid cells, without its values. `recipe` is the one it was counted under, and its `audit` defines the periods. */
export type SummaryDocument = Omit<z.infer<typeof schema>, "recipe" | "read"> & { recipe: Recipe; read: ReadInfo };

const damaged = (cause: string): LacunaError =>
  new LacunaError("bad-summary", `The summary is damaged: ${cause}. Make it again with \`lacuna score --summary\`.`);

function checkCounts({ rows, columns, patterns, times, recipe }: SummaryDocument): void {
  if (patterns.some(([cells]) => cells.length !== columns.length))
    throw damaged("a pattern has not one letter for each column");
  if (sumBy(patterns, ([, own]) => own) !== rows) throw damaged("its patterns do not add up to its rows");
  if (!times) return;
  const entries = times.periods.flatMap(([, , counts]) => counts);
  if (!recipe.audit || entries.some(([pattern]) => pattern >= patterns.length))
    throw damaged("its periods do not fit the rest");
  if (entries.reduce((sum, [, own]) => sum + own, times.undated) !== rows)
    throw damaged("its periods do not add up to its rows");
}

export function parseSummary(text: string): SummaryDocument {
  const json = parseDocument(text, (cause) => damaged(`it is cut off, or not JSON (${cause})`)) as {
    version?: unknown;
  };
  if (Number(json.version) > SUMMARY_VERSION)
    throw new LacunaError(
      "bad-summary",
      `The summary has version ${json.version}, and this Lacuna reads up to version ${SUMMARY_VERSION}. Update Lacuna to open it.`,
    );
  const issue = schema.safeParse(json).error?.issues[0];
  if (issue) throw damaged(`${issue.path.join(".")} is not valid`);
  const summary = json as SummaryDocument;
  checkRecipe(summary.recipe);
  checkCounts(summary);
  return summary;
}

/** One line for each column, pattern and period. */
export function printSummary({ columns, patterns, times, ...head }: SummaryDocument): string {
  const lines = (items: readonly unknown[]): string => `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
  const timesText = times
    ? `,\n"times":${JSON.stringify({ ...times, periods: undefined }).slice(0, -1)},"periods":${lines(times.periods)}}`
    : "";
  return `${JSON.stringify(head).slice(0, -1)},\n"columns":${lines(columns)},\n"patterns":${lines(patterns)}${timesText}}\n`;
}
