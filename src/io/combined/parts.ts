import type { Respelling } from "../../core/combine/join-rows.ts";
import { ColumnJoiner } from "../../core/combine/line-up.ts";
import { partitionsOf } from "../../core/combine/paths.ts";
import type { SpelledRows } from "../../core/combine/respell.ts";
import { LacunaError } from "../../core/errors.ts";
import { FORMAT_INFO } from "../../core/formats.ts";
import { columnDefaults } from "../../core/gaps/markers.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import type { Job } from "../../core/job.ts";
import { looseName } from "../../core/names.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { columnNames } from "../../core/table/table.ts";
import { startsWithDayOrMonth } from "../../core/values/date.ts";
import type { PartReading, SourceTable } from "../table-file.ts";
import { type Kind, kindIn } from "./kinds.ts";
import { inFile, type Member, readSettingsOf } from "./members.ts";
import { readAhead } from "./read-ahead.ts";

/** A file that has been read, and its place in the table. */
export interface Part extends SpelledRows {
  member: Member;
  table: SourceTable;
  /** The values that its path gives it, by their column in the table. */
  constants: Map<number, string | null>;
  respellings: Map<number, Respelling>;
  /** What each of the file's own columns holds. */
  kinds: (Kind | undefined)[];
}

/** This many of a column's first values in each file are checked for dates whose day and month could be swapped. */
const PEEKED_VALUES = 3;
/** A wrong first guess at a column's markers only costs time. */
const GUESSING_ROWS = 100;

/** Reads one of several files, with the markers that `markersOf` gives its columns. */
export function readPart(member: Member, recipe: Recipe, asPart: PartReading, job: Job): Promise<SourceTable> {
  return inFile(member.name, recipe, async () => {
    const table = await member.file.open({ version: 1, read: readSettingsOf(recipe, member.name), asPart }, job);
    if (table.source) return table;
    throw new LacunaError("summary-among-files", "It is a summary, which has no rows to combine with other files.");
  });
}

/** The values that a file's path gives it, by column name. */
export function pathValues(name: string, { read }: Recipe): Map<string, string | null> {
  const values = partitionsOf(name);
  if (read?.sourceColumn) values.set(read.sourceColumn, name);
  return values;
}

export interface ReadParts {
  names: string[];
  parts: Part[];
  /** The loose names of the columns in which some file has text that starts like 03/04/. */
  dayColumns: Set<string>;
}

/** Reads each file once. A column takes the markers that suit the first file that has it, until all have been seen. */
export async function readParts(members: readonly Member[], recipe: Recipe, job: Job): Promise<ReadParts> {
  const joiner = new ColumnJoiner(recipe);
  const guessed = new Map<string, readonly string[]>();
  const dayColumns = new Set<string>();
  let kinds: Part["kinds"] = [];
  const markersOf: PartReading["markersOf"] = (header, sample, reading) => {
    const names = joiner.unaliased(header);
    const keys = names.map(looseName);
    const ownMarkers = gapRules(recipe, names).markers;
    const isNew = keys.some((key, at) => !ownMarkers[at] && !guessed.has(key));
    const defaults = isNew
      ? columnDefaults(sample.slice(0, GUESSING_ROWS), names.length, { ...reading, ownMarkers })
      : [];
    const markers = keys.map((key, column) => {
      for (let row = 0, seen = 0; row < sample.length && seen < PEEKED_VALUES; row++) {
        const text = sample[row]![column]?.trim();
        if (text && /\d/.test(text) && ++seen && startsWithDayOrMonth(text)) dayColumns.add(key);
      }
      if (!guessed.has(key)) guessed.set(key, ownMarkers[column] ?? defaults[column]!.markers);
      return ownMarkers[column] ?? guessed.get(key)!;
    });
    kinds = markers.map((own, column) => kindIn(sample, column, own));
    return markers;
  };

  const parts: Part[] = [];
  const totalBytes = members.reduce((sum, { source }) => sum + source.size, 0);
  let [firstRow, doneBytes] = [0, 0];
  for await (const member of readAhead(members)) {
    const { name, source } = member;
    const checkpoint: Job["checkpoint"] = ({ done, rows = 0 }) =>
      job.checkpoint({
        task: `Reading file ${parts.length + 1} of ${members.length}`,
        done: (doneBytes + done * source.size) / totalBytes,
        rows: firstRow + rows,
      });
    const table = await readPart(member, recipe, { markersOf }, { checkpoint });
    parts.push({
      member,
      name,
      table,
      source: table.source,
      firstRow,
      rowCount: table.rowCount,
      places: joiner.place(columnNames(table)),
      decimal: table.read.decimal,
      hasTypes: FORMAT_INFO[table.read.format].hasTypes,
      dateOrder: readSettingsOf(recipe, name).dateOrder,
      constants: new Map(),
      respellings: new Map(),
      kinds,
    });
    firstRow += table.rowCount;
    doneBytes += source.size;
  }
  for (const { name, places, constants } of parts) {
    const values = pathValues(name, recipe);
    // A file's own column wins over one that its path would give.
    for (const [at, place] of joiner.place([...values.keys()]).entries())
      if (!places.includes(place)) constants.set(place, [...values.values()][at]!);
  }
  return { names: joiner.names, parts, dayColumns };
}
