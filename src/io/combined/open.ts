import { withConditions } from "../../core/combine/conditions.ts";
import { IndexJoiner } from "../../core/combine/join-index.ts";
import { joinRows, type RowJoining } from "../../core/combine/join-rows.ts";
import { ColumnJoiner, type TablePart } from "../../core/combine/line-up.ts";
import { LacunaError } from "../../core/errors.ts";
import { FORMAT_INFO } from "../../core/formats.ts";
import { isMissing } from "../../core/gaps/markers.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import { unlistedMarkerWarnings } from "../../core/gaps/unlisted-markers.ts";
import type { Job } from "../../core/job.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { type Cell, type Column, type RowSource, untouched } from "../../core/table/table.ts";
import { formatCount } from "../../core/wording.ts";
import { resolveColumns, spreadRows } from "../delimited/build-index.ts";
import { sampleSize } from "../delimited/layout.ts";
import { MOST_COLUMNS } from "../limits.ts";
import { startsWith } from "../source.ts";
import type { SourceTable } from "../table-file.ts";
import { UTF8_BOM } from "../text/detect-encoding.ts";
import { fileWarnings, refuseUnrelated, renameWarnings } from "./checks.ts";
import { copyCombined } from "./copy.ts";
import { kindWarnings } from "./kinds.ts";
import { inFile, type Member, readSettingsOf } from "./members.ts";
import { type Part, pathValues, readPart, readParts } from "./parts.ts";
import { agreeOnSpellings, mayDifferInMark } from "./spellings.ts";

/** A file that brings a new column gives at least this many rows to the sample. */
const NEWCOMER_ROWS = 200;

export async function combinedNames(members: readonly Member[], recipe: Recipe, job: Job): Promise<string[]> {
  const joiner = new ColumnJoiner(recipe);
  for (const [at, { name, file }] of members.entries()) {
    joiner.place(await inFile(name, recipe, () => file.columnNames(readSettingsOf(recipe, name), job)));
    await job.checkpoint({ task: "Reading headers", done: at / members.length });
  }
  for (const { name } of members) joiner.place([...pathValues(name, recipe).keys()]);
  return joiner.names;
}

const rowsFrom = (from: number, count: number): number[] => Array.from({ length: count }, (_, at) => from + at);

/** The first rows, those of each file that brings a column, and if wanted runs from all over the table. */
function sampleRows(parts: readonly Part[], rowCount: number, columnCount: number, isSpread: boolean): number[] {
  const size = sampleSize(columnCount);
  if (rowCount <= 2 * size) return rowsFrom(0, rowCount);
  const seen = new Set<number>();
  const newcomers = parts.flatMap(({ places, firstRow, rowCount: own }) => {
    if (own === 0 || places.every((place) => seen.has(place))) return [];
    for (const place of places) seen.add(place);
    return rowsFrom(firstRow, Math.min(own, size, NEWCOMER_ROWS));
  });
  return [...new Set([...rowsFrom(0, size), ...(isSpread ? spreadRows(rowCount, size) : []), ...newcomers])];
}

/** What each column's cells hold, summed over the files. */
function countedColumns(resolved: ReturnType<typeof resolveColumns>, parts: readonly Part[]): Column[] {
  const columns = resolved.map(({ name, type, markers }): Column & { markerCounts: number[] } => ({
    name,
    type,
    markers,
    markerCounts: markers.map(() => 0),
    nulls: 0,
    nans: 0,
  }));
  const count = (place: number, marker: string, cells: number): void => {
    const at = columns[place]!.markers.indexOf(marker);
    if (at >= 0) columns[place]!.markerCounts[at]! += cells;
  };
  for (const { table, places, constants, rowCount } of parts) {
    table.columns.forEach(({ markers, markerCounts, nulls, nans }, at) => {
      const place = places[at]!;
      markerCounts.forEach((cells, marker) => cells > 0 && count(place, markers[marker]!, cells));
      columns[place]!.nulls += nulls;
      columns[place]!.nans += nans;
    });
    for (const [place, value] of constants)
      if (value === null) columns[place]!.nulls += rowCount;
      else count(place, value.trim(), rowCount);
  }
  return columns;
}

/** The columns whose type some typed file cannot declare: those that a path gives, and dates where JSON meets another format. */
function untypedColumns(parts: readonly Part[], columns: readonly Pick<Column, "type">[]): Set<number> {
  const mixesJson = new Set(parts.map(({ table }) => table.read.format.startsWith("json"))).size > 1;
  const dates = [...columns.keys()].filter((column) => mixesJson && columns[column]!.type === "date");
  return new Set([...dates, ...parts.flatMap(({ constants }) => [...constants.keys()])]);
}

function described({ member, name, firstRow, rowCount, table, places, constants }: Part, names: readonly string[]) {
  const headers: TablePart["headers"] = names.map((each, place) => (constants.has(place) ? each : null));
  places.forEach((place, at) => (headers[place] = table.columns[at]!.name));
  return { name, bytes: member.source.size, firstRow, rows: rowCount, read: table.read, headers };
}

/**
 * Reads several files as one table. Types and default markers are judged over all of them, as they would be in one
 * file, and a file is read again only if that changes one of its cells.
 */
export async function openCombined(members: readonly Member[], recipe: Recipe, job: Job): Promise<SourceTable> {
  const read = await readParts(members, recipe, job);
  const { names, parts } = read;
  refuseUnrelated(parts);
  if (names.length > MOST_COLUMNS) {
    const message = `Together the files have ${formatCount(names.length)} columns. The most is ${formatCount(MOST_COLUMNS)}.`;
    throw new LacunaError("too-many-columns", message);
  }
  const first = parts[0]!.table;
  const rowCount = parts.at(-1)!.firstRow + parts.at(-1)!.rowCount;
  const hasTypes = parts.every((part) => part.hasTypes);
  const spellings = parts.map(({ table: { read: own } }) => [own.format, own.encoding, own.quote, own.escape].join());
  const hasOneSpelling = new Set(spellings).size === 1;
  const source = (keepsTypes: RowJoining["keepsTypes"] = () => false): RowSource =>
    joinRows(parts, { columnCount: names.length, keepsTypes, hasOneSpelling });

  const held = names.map(() => new Set<string>());
  for (const { table, places } of parts)
    table.held!.forEach((markers, at) => markers.forEach((marker) => held[places[at]!]!.add(marker)));
  let isSpread = mayDifferInMark(parts) || held.some(({ size }) => size > 0);
  const readSample = async (): Promise<Cell[][]> => {
    const rows = await source().rows(sampleRows(parts, rowCount, names.length, isSpread), [...names.keys()]);
    const cells = rows.map((row) => row.map(({ cell }) => cell));
    if (isSpread || names.every((_, column) => cells.some((row) => row[column]?.trim()))) return cells;
    isSpread = true;
    return readSample();
  };
  const saved = await readSample();
  const spellingWarnings = await agreeOnSpellings(read, saved, recipe, job);
  const sample = parts.some(({ respellings }) => respellings.size > 0) ? await readSample() : saved;

  const { decimal } = first.read;
  const rules = gapRules(recipe, names, decimal);
  const nanIsNumber = parts.every(({ table }) => !FORMAT_INFO[table.read.format].hasLayout);
  const resolved = resolveColumns(
    { names, rules, reading: { decimal, nanIsNumber } },
    sample,
    held.map((markers) => [...markers]),
  );

  const joiner = new IndexJoiner(names.length);
  for (const part of parts) {
    const checkpoint = (): Promise<void> => job.checkpoint({ task: "Joining files", done: part.firstRow / rowCount });
    const markers = part.places.map((place) => resolved[place]!.markers);
    const changesCell = part.table.columns.some(({ markers: used }, at) =>
      part.table.held![at]!.some((marker) => used.includes(marker) !== markers[at]!.includes(marker)),
    );
    if (changesCell) part.table = await readPart(part.member, recipe, { markersOf: () => markers }, { checkpoint });
    const constants = [...part.constants].map(([place, value]) => [place, isMissing(value, resolved[place]!.markers)]);
    joiner.add({ index: part.table.index, places: part.places, constants: new Map(constants as [number, boolean][]) });
    await checkpoint();
  }

  const untyped = untypedColumns(parts, resolved);
  const lineUp = parts.map((part) => described(part, names));
  const joined = {
    read: first.read,
    columns: countedColumns(resolved, parts),
    conditions: [],
    rowCount,
    ...untouched(joiner.finish()),
    source: source((column) => hasTypes && !untyped.has(column)),
    warnings: [
      ...(await fileWarnings(parts, names, recipe, job)),
      ...renameWarnings(names, lineUp),
      ...kindWarnings(parts, names, recipe),
      ...spellingWarnings,
      ...rules.warnings,
      ...unlistedMarkerWarnings(resolved),
    ],
  };
  const isOneKind = parts.every((part) => part.hasTypes === hasTypes);
  const [{ member }, { encoding }] = [parts[0]!, first.read];
  return {
    ...(await withConditions(joined, rules.conditions, job)),
    parts: lineUp,
    excerpt: (part = 0) => parts[part]!.table.excerpt(),
    async copy(plan, sink, copying) {
      const needsBom = encoding !== "utf-8" || startsWith(await member.source.read(0, UTF8_BOM.length), UTF8_BOM);
      return copyCombined(plan, { isOneKind, needsBom }, sink, copying);
    },
  };
}
