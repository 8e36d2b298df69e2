import type { Warning } from "../../core/errors.ts";
import { type ColumnDefaults, columnDefaults, type SampleReading } from "../../core/gaps/markers.ts";
import type { GapRules } from "../../core/gaps/rules.ts";
import { NAN_MARKERS } from "../../core/gaps/spellings.ts";
import { unlistedMarkerWarnings } from "../../core/gaps/unlisted-markers.ts";
import type { Job } from "../../core/job.ts";
import type { Cell, Column, PatternIndex, TypedCell } from "../../core/table/table.ts";
import { holdsCompactDates } from "../../core/values/compact-dates.ts";
import type { ColumnType } from "../../core/values/types.ts";
import type { PartReading } from "../table-file.ts";
import { GapCounter } from "./gap-counter.ts";
import { Irregularities } from "./irregularities.ts";
import { RowOffsets } from "./row-offsets.ts";
import { type Body, readRows, shareRead } from "./rows.ts";

/** The second sample takes this many runs of rows, evenly spaced through the file. */
const SPREAD_RUNS = 32;

/** What one pass over a file finds under given markers. The lists have an item for each column. */
export interface GapCounts {
  index: PatternIndex;
  counts: Map<string, number>[];
  nulls: Float64Array;
  held: string[][];
}

/** How a format counts its gaps, and reads whole rows once it has. */
interface GapReader<Counts> {
  count(columns: ColumnDefaults[]): Promise<Counts>;
  rows(rows: number[], counts: Counts): Promise<TypedCell[][]>;
}

interface JudgedColumns {
  columns: Column[];
  warnings: Warning[];
}

export type IndexedBody = Pass & JudgedColumns;

interface GapRequest {
  names: readonly string[];
  rules: GapRules;
  /** The first rows. */
  sample: readonly (readonly Cell[])[];
  reading: SampleReading;
  asPart?: PartReading | undefined;
}

export interface IndexRequest extends GapRequest {
  body: Body;
  chunkBytes?: number;
}

interface Pass extends GapCounts {
  offsets: RowOffsets;
  irregularities: Irregularities;
}

async function countGaps(
  { body, rules, chunkBytes }: IndexRequest,
  columns: ColumnDefaults[],
  job: Job,
): Promise<Pass> {
  const counter = new GapCounter(
    body,
    columns.map(({ markers }) => markers),
    rules.conditions,
  );
  const irregularities = new Irregularities(body);
  const offsets = new RowOffsets();
  for await (const records of readRows(body, irregularities.skipper, chunkBytes)) {
    counter.add(records);
    irregularities.add(records);
    offsets.add(records);
    const rows = records.firstRow + records.rowCount;
    const completeCells = 1 - counter.missingCells / (rows * body.columnCount);
    await job.checkpoint({ task: "Counting gaps", done: shareRead(records, body), rows, completeCells });
  }
  return {
    index: counter.finish(),
    offsets,
    irregularities,
    nulls: counter.nulls,
    counts: columns.map((_, column) => counter.countsOf(column)),
    held: columns.map((_, column) => counter.heldIn(column)),
  };
}

export function resolveColumns(
  { names, rules, reading }: Pick<IndexRequest, "names" | "rules" | "reading">,
  sample: IndexRequest["sample"],
  alsoHolds?: string[][],
): (ColumnDefaults & { name: string; defaults: string[] })[] {
  return columnDefaults(sample, names.length, { ...reading, alsoHolds, ownMarkers: rules.markers }).map(
    ({ type, markers: defaults }, column) => {
      const markers = rules.markers[column] ?? defaults;
      const texts = sample.map((row) => row[column]?.trim() ?? "").filter((text) => text && !markers.includes(text));
      const name = names[column]!;
      return { name, type: holdsCompactDates(name, texts) ? "date" : type, markers, defaults };
    },
  );
}

export function spreadRows(rowCount: number, wanted: number): number[] {
  const run = Math.ceil(wanted / SPREAD_RUNS);
  const starts = Array.from({ length: SPREAD_RUNS }, (_, at) =>
    Math.floor((at * (rowCount - run)) / (SPREAD_RUNS - 1)),
  );
  return [...new Set(starts.flatMap((start) => Array.from({ length: run }, (_, at) => start + at)))];
}

/**
 * Reads a file once and indexes its gaps. The first rows decide the default markers. If ambiguous or rare ones turn
 * up, or a column starts out empty, rows from all over the file decide again, and it is read twice only if that
 * changes a cell.
 */
export async function indexGaps<Counts extends GapCounts>(
  request: GapRequest,
  reader: GapReader<Counts>,
): Promise<Counts & JudgedColumns> {
  const { names, sample, reading, asPart } = request;
  let resolved =
    asPart?.markersOf(names, sample, reading).map((markers, at) => ({
      name: names[at]!,
      type: "text" as ColumnType,
      markers: [...markers],
      defaults: [] as string[],
    })) ?? resolveColumns(request, sample);
  let pass = await reader.count(resolved);

  const { rowCount } = pass.index.rowPatterns;
  const held = pass.held.map((markers) => markers.filter((marker) => !NAN_MARKERS.includes(marker)));
  const startsEmpty = names.some((_, column) => sample.every((row) => !row[column]?.trim()));
  if (!asPart && rowCount > sample.length && (startsEmpty || held.some((markers) => markers.length > 0))) {
    const first = resolved;
    const spread = await reader.rows(spreadRows(rowCount, sample.length), pass);
    resolved = resolveColumns(request, [...sample, ...spread.map((row) => row.map(({ cell }) => cell))], held);
    const changesCell = held.some((markers, column) =>
      markers.some((marker) => first[column]!.markers.includes(marker) !== resolved[column]!.markers.includes(marker)),
    );
    if (changesCell) pass = await reader.count(resolved);
  }

  const { counts, nulls } = pass;
  const columns = resolved.map(({ name, type, markers }, column) => ({
    name,
    type,
    markers,
    markerCounts: markers.map((marker) => counts[column]!.get(marker) ?? 0),
    nulls: nulls[column]!,
    nans: reading.nanIsNumber && !markers.includes("NaN") ? counts[column]!.get("NaN")! : 0,
  }));
  return { ...pass, columns, warnings: unlistedMarkerWarnings(resolved) };
}

export const buildIndex = (request: IndexRequest, job: Job): Promise<IndexedBody> =>
  indexGaps(request, {
    count: (columns) => countGaps(request, columns, job),
    rows: (rows, { offsets }) => offsets.cells(request.body, rows, [...request.names.keys()]),
  });
