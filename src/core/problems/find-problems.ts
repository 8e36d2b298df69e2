import type { Warning } from "../errors.ts";
import { sumOf } from "../gaps/completeness.ts";
import type { Job } from "../job.ts";
import type { ColumnProfile } from "../profile/types.ts";
import type { Rule } from "../rules/registry.ts";
import type { RuleResult } from "../rules/result.ts";
import { readRows } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { listed, quoted } from "../wording.ts";
import { type ColumnValues, readColumnValues } from "./column-values.ts";
import { findDependencies } from "./dependencies.ts";
import { duplicates, type Repeats } from "./detectors/duplicate.ts";
import type { ProblemKind } from "./kinds.ts";
import { listCodedCells, Listing } from "./listing.ts";
import type { FoundProblem } from "./problem.ts";
import { DETECTORS, type Surroundings } from "./registry.ts";
import { listUncodedCells, type UncodedColumn } from "./uncoded-cells.ts";

const TASK = "Looking for problems";
const MOST_EXAMPLES = 3;

export interface SearchInputs {
  /** The profiles of the columns to search, from left to right. */
  profiles: ReadonlyMap<number, ColumnProfile>;
  check(rules: Rule[]): Promise<RuleResult[]>;
  job: Job;
  /** Hears of all that has been found so far. */
  onFound?: ((found: readonly FoundProblem[]) => void) | undefined;
}

async function listingsOf(
  column: ColumnValues,
  around: Surroundings,
  rowCount: number,
  giveWay: () => Promise<void>,
): Promise<Listing[]> {
  const all: Listing[] = [];
  for (const [kind, detect] of Object.entries(DETECTORS)) {
    all.push(...detect(column, around).map((suspicion) => new Listing(kind as ProblemKind, suspicion, rowCount)));
    await giveWay();
  }
  return ["likely", "possible"].flatMap((confidence) =>
    all.filter(({ suspicion }) => suspicion.confidence === confidence),
  );
}

async function repeatsProblem(
  table: Table,
  { column, confidence, rows, explain }: Repeats,
  shown: number[],
): Promise<FoundProblem[]> {
  const first: number[] = [];
  let cells = 0;
  rows.forEach((row) => cells++ < MOST_EXAMPLES && first.push(row));
  if (cells === 0) return [];
  const texts = await readRows(table, first, column ? [column.place] : shown);
  const examples = [...new Set(texts.map((row) => row.join(", ")))].map((value) => ({ value, count: 1 }));
  const { message, ...remedies } = explain(cells);
  const problem = {
    kind: "duplicate" as const,
    column: column?.name ?? null,
    cells,
    confidence,
    message,
    examples,
    ...remedies,
  };
  return [{ problem, place: column?.place ?? null, rows, values: examples, suggestionOf: () => undefined }];
}

export interface Findings {
  found: FoundProblem[];
  /** Says where the search was cut short. */
  warnings: Warning[];
}

/** A column of identifiers has no spellings to compare, so leaving it out cuts nothing short. */
function limitWarnings(uncoded: readonly UncodedColumn[]): Warning[] {
  const names = uncoded.flatMap(({ column: { name, profile } }) =>
    profile.reading.type === "text" && profile.distinct < 0.9 * profile.count ? quoted(name) : [],
  );
  const message = `Spellings and conflicts were not searched in ${listed(names)}, for having too many different values or cells.`;
  return names.length > 0 ? [{ code: "search-limited", message, count: names.length }] : [];
}

/** Searches the remaining rows of a table. Columns with few values are read once, and those with many twice. */
export async function findProblems(table: Table, { profiles, check, job, onFound }: SearchInputs): Promise<Findings> {
  const columns = await readColumnValues(table, profiles, job);
  const around = { columns, dependencies: await findDependencies(columns, job) };
  const found: FoundProblem[] = [];
  const report = (column: ColumnValues, listings: readonly Listing[]): void => {
    if (found.length < found.push(...listings.flatMap((listing) => listing.problemOf(column)))) onFound?.(found);
  };
  const uncoded: UncodedColumn[] = [];
  for (const [at, column] of columns.entries()) {
    const giveWay = (): Promise<void> => job.checkpoint({ task: TASK, done: at / columns.length });
    const listings = await listingsOf(column, around, table.rowCount, giveWay);
    if (column.codes) {
      listCodedCells(column, listings);
      report(column, listings);
    } else uncoded.push({ column, listings });
  }
  if (uncoded.length > 0) {
    await listUncodedCells(table, uncoded, job, TASK);
    for (const { column, listings } of uncoded) report(column, listings);
  }
  for (const repeats of await duplicates(columns, sumOf(table.keptCounts), check))
    found.push(...(await repeatsProblem(table, repeats, [...profiles.keys()].slice(0, 4))));
  return { found, warnings: limitWarnings(uncoded) };
}
