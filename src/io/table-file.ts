import type { TablePart } from "../core/combine/line-up.ts";
import type { Warning } from "../core/errors.ts";
import type { ExportPlan } from "../core/export/plan.ts";
import type { SampleReading } from "../core/gaps/markers.ts";
import type { Job } from "../core/job.ts";
import type { ReadOverrides } from "../core/read-settings.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { SummaryDocument } from "../core/summary/document.ts";
import type { AnyTable, Cell, Table } from "../core/table/table.ts";
import type { ByteSink } from "./source.ts";

/** A table that can also be written in the form in which it was saved. */
export interface SourceTable extends Table {
  /** Set for a combined table: the files that it is made of. */
  readonly parts?: TablePart[];
  /** For each column, the default markers among its cells that do not count in every column. */
  readonly held?: readonly (readonly string[])[];
  /** The start of the file as it is saved, line by line, to hold beside the table. */
  excerpt(part?: number): Promise<string[]>;
  /** Copies what the plan leaves untouched byte for byte. */
  copy(plan: ExportPlan, sink: ByteSink, job: Job): Promise<Warning[]>;
  /** What the file has that `copy` would not keep, for formats that can tell beforehand. */
  copyLosses?(plan: ExportPlan, job: Job): Promise<Warning[]>;
}

/** What a summary opens as: patterns and their counts, and no rows. */
export interface SummaryTable extends AnyTable {
  readonly source: null;
  readonly summary: SummaryDocument;
}

export type OpenedTable = SourceTable | SummaryTable;

/** How to read one of several files. Its columns' types and markers are judged over all of them, and not here. */
export interface PartReading {
  markersOf(
    names: readonly string[],
    sample: readonly (readonly Cell[])[],
    reading: SampleReading,
  ): (readonly string[])[];
}

export type ReadRecipe = Recipe & { asPart?: PartReading };

/** A file of some format. It can be read again under other settings, and keeps what is costly to find out. */
export interface TableFile<T extends OpenedTable = SourceTable> {
  /** Set for a summary: the recipe under which it was counted. */
  recipe?: Recipe;
  /** Set for a summary: the context that was in use when it was saved. */
  context?: string | undefined;
  /** The names that the first records give. Reading the whole file may find more columns. */
  columnNames(read: ReadOverrides, job: Job): Promise<string[]>;
  /** Reads the whole file, under the recipe's read settings, markers and conditions. */
  open(recipe: ReadRecipe, job: Job): Promise<T>;
}
