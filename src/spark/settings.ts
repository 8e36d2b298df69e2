import { demand, literal } from "./sql.ts";

export const OLDEST_SPARK = { major: 3, minor: 3 };
export const NEEDS_NEWER_SPARK = `This job needs Spark ${OLDEST_SPARK.major}.${OLDEST_SPARK.minor} or later`;

const versionPart = (at: number): string => `CAST(split(version(), '\\\\D')[${at}] AS INT)`;

/** Without these, a cluster's defaults could change what the text of a job means. */
const SETTINGS = [
  "spark.sql.variable.substitute = false",
  "spark.sql.parser.escapedStringLiterals = false",
  "spark.sql.ansi.enabled = true",
  "spark.sql.legacy.sizeOfNull = false",
  "spark.sql.session.timeZone = UTC",
  "spark.sql.legacy.javaCharsets = true",
  "spark.sql.sources.partitionColumnTypeInference.enabled = false",
];

/** What every script starts with. */
export const OPENING = [
  ...SETTINGS.map((setting) => `SET ${setting}`),
  `SELECT ${demand(
    `array(${versionPart(0)}, ${versionPart(1)}) >= array(${OLDEST_SPARK.major}, ${OLDEST_SPARK.minor})`,
    literal(`${NEEDS_NEWER_SPARK}, and this is `),
    "split(version(), ' ')[0]",
    "'.'",
  )}`,
];

/** Some clusters refuse this setting, so it is made only for names that differ in nothing but letter case. */
export function caseSetting(paths: readonly (readonly string[])[]): string[] {
  const names = new Set(paths.flatMap((path) => path.map((_, at) => JSON.stringify(path.slice(0, at + 1)))));
  // Both ways, since Java also takes the dotless ı for an i.
  const folded = new Set([...names].map((name) => name.toUpperCase().toLowerCase()));
  return folded.size < names.size ? ["SET spark.sql.caseSensitive = true"] : [];
}
