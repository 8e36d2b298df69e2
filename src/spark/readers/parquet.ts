import { quoted } from "../../core/wording.ts";
import type { SourceColumn, SparkSource } from "../source.ts";
import { demand, listOf, literal, literals, options, view } from "../sql.ts";
import { field, fileColumns, fileOptions, pathOf, type Reader, RECORDS } from "./reader.ts";

const isNested = (value: string): string => `typeof(${value}) LIKE '%<%'`;
/** Bytes need not be UTF-8, and an edit of their text would replace those that are not. */
const isOpaque = (value: string): string => `typeof(${value}) RLIKE '<|^binary$'`;

/** Spelled as the local reader spells it. Every branch must be valid for every type, and Spark folds away all but one. */
function textOf(column: SourceColumn): string {
  const value = field(pathOf(column));
  const text = `CAST(${value} AS STRING)`;
  if (column.type === "date")
    return `CASE typeof(${value}) WHEN 'timestamp' THEN replace(${text}, ' ', 'T') || 'Z' WHEN 'timestamp_ntz' THEN replace(${text}, ' ', 'T') ELSE ${text} END`;
  const json = `regexp_extract(to_json(named_struct('v', ${value})), '(?s)^.{5}(.*).$')`;
  const plain = `coalesce(CAST(try_cast(${text} AS DECIMAL(38, 22)) AS STRING), CAST(try_cast(${text} AS DECIMAL(21, 0)) AS STRING))`;
  const float = `regexp_replace(if(${text} RLIKE 'E(-[1-6]|1?\\\\d|20)$', ${plain}, ${text}), '(\\\\.\\\\d*[1-9])0+$|\\\\.0+$', '$1')`;
  return `CASE WHEN typeof(${value}) IN ('double', 'float') THEN ${float}\n    WHEN ${isNested(value)} AND ${value} IS NOT NULL THEN ${json}\n    ELSE ${text} END`;
}

/** Stops a job that would write the rows without one of their columns. It reads none of them. */
function columnCheck({ columns }: SparkSource): string {
  const known = literals([...new Set(columns.map((column) => pathOf(column)[0]!.toLowerCase()))]);
  const check = demand(
    "size(strangers) = 0",
    literal("The data has columns that the recipe lacks: "),
    "to_json(strangers)",
    literal('. Add them to its "columns".'),
  );
  const names = "json_object_keys(to_json(struct(source.*), map('ignoreNullFields', 'false')))";
  return `SELECT ${check}
FROM (SELECT filter(${names}, key -> lower(key) NOT IN (${known})) AS strangers
  FROM (SELECT 1) LEFT JOIN (SELECT * FROM source LIMIT 0) AS source ON true)`;
}

/** Likewise for the fields of structs. A type's text is as long as that of its known fields only if it has no others. */
function fieldChecks({ columns }: SparkSource): string[] {
  const structs = new Map<string, Set<string>>();
  for (const path of columns.map(pathOf)) {
    for (let depth = 1; depth < path.length; depth++) {
      const key = JSON.stringify(path.slice(0, depth));
      structs.set(key, (structs.get(key) ?? new Set<string>()).add(path[depth]!));
    }
  }
  const checks = [...structs].map(([key, names]) => {
    const path = JSON.parse(key) as string[];
    const known = [...names].map((name) => `${literal(name)}, ${field([...path, name])}`);
    return demand(
      `length(typeof(${field(path)})) = length(typeof(named_struct(${known.join(", ")})))`,
      literal(`The recipe's "columns" lack some of the fields of ${quoted(path.join("."))}, which is a `),
      `typeof(${field(path)})`,
    );
  });
  return checks.length > 0
    ? [`SELECT\n${listOf(checks)}\nFROM (SELECT first(struct(*)) AS r FROM (SELECT * FROM source LIMIT 0))`]
    : [];
}

/** Reads Parquet files, or a table of the catalogue. */
export const parquetReader = (source: SparkSource, keepsCells: boolean): Reader => ({
  statements: [
    source.table
      ? view("source", `SELECT * FROM ${source.table}`)
      : `CREATE OR REPLACE TEMPORARY VIEW source USING parquet ${options({ ...fileOptions(source), mergeSchema: source.checksFiles })}`,
    ...(keepsCells && source.checksFiles ? [columnCheck(source), ...fieldChecks(source)] : []),
    view("records", RECORDS),
  ],
  from: "records",
  cells: fileColumns(source).map((column) => ({
    text: textOf(column),
    isNested: keepsCells ? isOpaque(field(pathOf(column))) : undefined,
  })),
});
