import type { Warning } from "../../core/errors.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import { uniqueNames } from "../../core/names.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { listed, quoted } from "../../core/wording.ts";
import { isMissingSql, type SparkRequest } from "../cells.ts";
import { linesOf } from "../job.ts";
import { field, pathOf } from "../readers/reader.ts";
import { demand, listOf, literal, refusal } from "../sql.ts";
import { shapeOf, typeOfShapes } from "./chosen-type.ts";
import { nestedFields } from "./nesting.ts";
import { fitsTypeOf, inTypeOf } from "./own-type.ts";
import { blanked, type OutputRows, type Writing, type WrittenColumn } from "./rows.ts";

/** Spark's default for instants is INT96, which other readers take for wall time. */
export const PARQUET_SETTINGS = [
  "SET spark.sql.parquet.outputTimestampType = TIMESTAMP_MICROS",
  "SET spark.sql.parquet.datetimeRebaseModeInWrite = CORRECTED",
];

interface ParquetColumn {
  column: WrittenColumn;
  /** What it would be as a string. */
  text: string;
  /** Its typed value before any step, if the source has one, and where that stands in the record. */
  own?: { value: string; path: readonly string[]; text: string } | undefined;
  isPartition: boolean;
  /** Its type depends on all its values. */
  isOpen: boolean;
}

/** The text in `="007"`, as `formulaString` reads it. */
function withoutTextFormula({ column: { text }, text: otherwise }: ParquetColumn): string {
  const pattern = literal(String.raw`\A\s*="((?:[^"]|"")*+)"\s*\z`);
  return `if(contains(${text}, '="') AND ${text} RLIKE ${pattern}, nullif(replace(regexp_extract(${text}, ${pattern}), '""', '"'), ''), ${otherwise})`;
}

function columnsOf({ source: data, recipe }: SparkRequest, { columns }: OutputRows): ParquetColumn[] {
  const isCopy = data.read.format === "parquet";
  const names = data.columns.map(({ name }) => name);
  const settings = columnSettings(recipe, names);
  return columns.map((column) => {
    const { source, convertedTo, isFilled } = column;
    const at = source ? names.indexOf(source.name) : -1;
    const isPartition = source !== undefined && (data.partitions ?? []).includes(source.name);
    const path = source && (isPartition ? [source.name] : pathOf(source));
    const own =
      isCopy && path && source.name !== data.sourceColumn ? { value: field(path), path, text: source.text } : undefined;
    const blanks = recipe.output?.blankMissing ?? (!isCopy || convertedTo !== undefined);
    // In a converted column, an empty cell that does not apply must not make the others text.
    const lacks = `${isMissingSql(column)}${isFilled ? ` AND NOT (${isFilled})` : ""}`;
    const text = !blanks ? column.text : convertedTo ? `if(${lacks}, NULL, ${column.text})` : blanked(column);
    const isOpen = !isPartition && (convertedTo !== undefined || (!own && settings.get(at)?.type !== "text"));
    return { column, text, own, isPartition, isOpen };
  });
}

const keepsOwnType = ({ own, text }: ParquetColumn): string =>
  own ? `if(${text} <=> ${own.text}, true, ${fitsTypeOf(own.value, text)})` : "false";

/** The query that `parquetWriting` takes its types from, unless the source gives them all. Its lines start with `tag`. */
export function typesQuery(request: SparkRequest, rows: OutputRows, tag: string): string | undefined {
  const { read } = request.source;
  if (request.recipe.output?.plainNumbers && read.format !== "parquet")
    throw refusal("output.plainNumbers", "Convert the columns with a step, or run without Spark.");
  const open = columnsOf(request, rows).filter(({ isOpen }) => isOpen);
  const figures = open.map((each) => {
    const { column, text, own } = each;
    const { cellType, convertedTo } = column;
    const shape = shapeOf(text, convertedTo ? "." : read.decimal);
    // A string of JSON or Parquet stays one, whatever it looks like.
    const declared =
      cellType && !convertedTo
        ? `CASE if(${text} IS NULL, NULL, ${cellType}) WHEN 'string' THEN 'text' WHEN 'list' THEN 'nested' ELSE ${shape} END`
        : shape;
    const shapes = `array_join(collect_set(${declared}), ',')`;
    return own ? `if(bool_and(typeof(${own.value}) <> 'string' AND ${keepsOwnType(each)}), 'own', ${shapes})` : shapes;
  });
  // The last field keeps empty ones before it from being lost.
  return open.length > 0
    ? `SELECT '${tag}',\n${listOf([...figures, "0"])}\nFROM result WHERE ${rows.where}`
    : undefined;
}

function typeCheck(each: ParquetColumn): string {
  return demand(
    keepsOwnType(each),
    literal(`The column ${quoted(each.column.name)} has the type `),
    `typeof(${each.own!.value})`,
    literal(', which cannot hold the value "'),
    `left(${each.text}, 100)`,
    literal('" that a step wrote. Change the step, write CSV, or run without Spark, which makes the column text.'),
  );
}

/** A field whose new name starts as its neighbours' names do stays in their struct. */
function placeOf({ own }: ParquetColumn, name: string): readonly string[] {
  const above = own?.path.slice(0, -1) ?? [];
  const prefix = [...above, ""].join(".");
  return name.startsWith(prefix) ? [...above, name.slice(prefix.length)] : [name];
}

function textWarnings(code: string, columns: readonly ParquetColumn[], cause: string): Warning[] {
  const message = `Written as text: ${listed(columns.map(({ column }) => quoted(column.name)))}. ${cause}`;
  return columns.length > 0 ? [{ code, message, count: columns.length }] : [];
}

/** `answer` is what `typesQuery` printed under `tag`. Without one, the columns that it asks about are strings. */
export function parquetWriting(request: SparkRequest, rows: OutputRows, tag: string, answer?: string[]): Writing {
  const { format } = request.source.read;
  const columns = columnsOf(request, rows);
  const open = columns.filter(({ isOpen }) => isOpen);
  const [fields] = linesOf(answer ?? [], tag);
  if (answer && open.length > 0 && !fields) throw new Error(`Spark ended without printing its result (${tag}).`);
  const shapes = new Map(fields && open.map((each, at) => [each, fields[at]!.split(",").filter(Boolean)]));
  const checks: string[] = [];
  const asText: ParquetColumn[] = [];

  function valueOf(each: ParquetColumn): string {
    const { column, text, own } = each;
    const found = shapes.get(each);
    if (own && (!found || found.includes("own"))) {
      if (text === own.text) return own.value;
      checks.push(typeCheck(each));
      return `if(${text} <=> ${own.text}, ${own.value},\n    ${inTypeOf(own.value, text)})`;
    }
    const type = typeOfShapes(found ?? [], format !== "delimited" || column.convertedTo !== undefined);
    if (type !== "STRING") return `CAST(${text} AS ${type})`;
    if (found?.length) asText.push(each);
    return format === "delimited" ? withoutTextFormula(each) : text;
  }

  const names = uniqueNames([...rows.columns, ...rows.added].map(({ name }) => name));
  const leaves = [
    ...columns.map((each, at) => ({ path: placeOf(each, names[at]!), value: valueOf(each) })),
    ...rows.added.map(({ value }, at) => ({ path: [names[columns.length + at]!], value })),
  ];
  const partitions = names.filter((_, at) => columns[at]?.isPartition);
  return {
    format: "parquet",
    fields: nestedFields(leaves),
    // A file must hold some column.
    partitions: partitions.length < names.length ? partitions : [],
    checks,
    warnings: [
      ...textWarnings(
        "numbers-as-text",
        asText.filter(({ column }) => isNumberType(column.type) && !column.convertedTo),
        "As numbers they would not keep their spelling. A convert step allows that.",
      ),
      ...textWarnings(
        "written-as-text",
        asText.filter(({ column }) => column.convertedTo),
        "Not every value fits the type that it was converted to.",
      ),
      ...textWarnings(
        "written-as-text",
        asText.filter((each) => shapes.get(each)!.includes("nested")),
        "Spark writes the lists of JSON as their text.",
      ),
      ...textWarnings(
        "written-as-text",
        answer ? [] : open.filter(({ own }) => !own),
        "Their types depend on all their values, which printed SQL cannot know. --engine spark finds them.",
      ),
    ],
  };
}
