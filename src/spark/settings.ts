import { demand, literal } from "./sql.ts";

export type Version = readonly [major: number, minor: number];

export const OLDEST_SPARK: Version = [3, 3];
/** The first with a type for times that have no zone. */
export const OLDEST_FOR_PARQUET_OUTPUT: Version = [3, 4];

export const needsSpark = (version: Version): string => `This job needs Spark ${version.join(".")} or later`;

const versionPart = (at: number): string => `CAST(split(version(), '\\\\D')[${at}] AS INT)`;

/** Without these, a cluster's defaults could change what the text of a job means. */
const SETTINGS = [
  "spark.sql.variable.substitute = false",
  "spark.sql.parser.escapedStringLiterals = false",
  "spark.sql.ansi.enabled = true",
  "spark.sql.legacy.sizeOfNull = false",
  "spark.sql.session.timeZone = UTC",
  "spark.sql.legacy.javaCharsets = true",
  "spark.sql.parquet.datetimeRebaseModeInRead = CORRECTED",
  "spark.sql.parquet.int96RebaseModeInRead = CORRECTED",
  "spark.sql.sources.partitionColumnTypeInference.enabled = false",
];

const versionCheck = (oldest: Version): string =>
  `SELECT ${demand(
    `array(${versionPart(0)}, ${versionPart(1)}) >= array(${oldest.join(", ")})`,
    literal(`${needsSpark(oldest)}, and this is `),
    "split(version(), ' ')[0]",
    "'.'",
  )}`;

/** What every script starts with. */
export const opening = (oldest = OLDEST_SPARK): string[] => [
  ...SETTINGS.map((setting) => `SET ${setting}`),
  versionCheck(oldest),
];

/** Some clusters refuse this setting, so it is made only for names that differ in nothing but letter case. */
export function caseSetting(paths: readonly (readonly string[])[]): string[] {
  const names = new Set(paths.flatMap((path) => path.map((_, at) => JSON.stringify(path.slice(0, at + 1)))));
  // Both ways, since Java also takes the dotless ı for an i.
  const folded = new Set([...names].map((name) => name.toUpperCase().toLowerCase()));
  return folded.size < names.size ? ["SET spark.sql.caseSensitive = true"] : [];
}
