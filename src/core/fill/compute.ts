import type { Warning } from "../errors.ts";
import { isMissing } from "../gaps/markers.ts";
import type { Job } from "../job.ts";
import { columnFinder } from "../names.ts";
import { type FilledCells, hasColumn } from "../steps/stage.ts";
import { badStep, bindStep, type PlacedFill } from "./bind-step.ts";
import { constantText } from "./constant.ts";
import { compareMethods } from "./contenders.ts";
import { type FillData, type Guesses, NONE } from "./data.ts";
import { type FillSource, type Loaded, loadFillData, rowsLacking, textsOfRows } from "./load.ts";
import { type FillMethod, isModelled, type LearnedMethod, needsNumbers } from "./method-names.ts";
import { METHODS } from "./methods/index.ts";
import { constantWarnings, droppedWarning, fillWarnings } from "./warnings.ts";

export interface FillResult {
  cells: FilledCells;
  unfilled: number;
  /** Those that filled something, best first. */
  methods: FillMethod[];
  warnings: Warning[];
}

interface Round {
  method: LearnedMethod;
  wanted: Int32Array;
  guesses: Guesses;
}

const NO_ROWS = new Int32Array(0);

const noCells = (column: number | null, name: string): FilledCells => ({
  column,
  name,
  rows: NO_ROWS,
  values: [],
  methods: [],
  closesGaps: true,
});

function fillConstant({ table, stage }: FillSource, names: readonly string[], step: PlacedFill): FillResult {
  const column = columnFinder(names)(step.column) ?? null;
  const text = constantText(step, table.read.decimal);
  const isAddedAlready =
    column === null && stage.fills.some((fill) => fill.column === null && fill.name === step.column);
  let rows: Int32Array = NO_ROWS;
  if (column !== null) rows = rowsLacking(stage, column, text === null ? "absent" : "missing");
  else if (!isAddedAlready)
    rows = Int32Array.from({ length: table.rowCount }, (_, row) => row).filter(
      (row) => stage.counts[stage.rowPatterns.of(row)]! > 0,
    );
  const closesGaps = !isMissing(text, table.columns[column ?? NONE]?.markers ?? []);

  return {
    cells: {
      column,
      name: column === null ? step.column : names[column]!,
      rows,
      values: Array.from(rows, () => text),
      methods: ["constant"],
      closesGaps,
    },
    unfilled: 0,
    methods: [],
    warnings: constantWarnings(step, closesGaps ? null : text, column === null ? names : []),
  };
}

/** Turns guesses into text, in row order. A number that comes out as a marker fills nothing. */
async function writeRounds(
  { table }: FillSource,
  column: number,
  rounds: readonly Round[],
  { write }: Loaded,
  job: Job,
): Promise<FilledCells> {
  const donors = new Set(rounds.flatMap(({ guesses }) => [...new Set(guesses.donors)]));
  donors.delete(NONE);
  const borrowed = await textsOfRows(table, column, [...donors], job);
  const { name, markers } = table.columns[column]!;
  const cells: { row: number; value: string; method: FillMethod }[] = [];
  let last = { number: Number.NaN, text: "" };
  for (const { method, wanted, guesses } of rounds) {
    wanted.forEach((row, at) => {
      const [donor, number] = [guesses.donors[at]!, guesses.numbers[at]!];
      if (!guesses.has(at)) return;
      if (donor === NONE && number !== last.number) last = { number, text: write!(number) };
      const value = donor === NONE ? last.text : borrowed.get(donor)!;
      if (!isMissing(value, markers)) cells.push({ row, value, method });
    });
  }
  if (rounds.length > 1) cells.sort((a, b) => a.row - b.row);
  const methods = rounds.length > 1 ? cells.map(({ method }) => method) : rounds.map(({ method }) => method);
  return {
    column,
    name,
    rows: Int32Array.from(cells, ({ row }) => row),
    values: cells.map(({ value }) => value),
    methods,
    closesGaps: true,
  };
}

async function choose(
  source: FillSource,
  step: PlacedFill,
  wanted: Int32Array,
  job: Job,
): Promise<{ loaded: Loaded; ranked: { method: LearnedMethod; data: FillData }[] }> {
  const bound = bindStep(source, step);
  const { method, k, match } = step;
  if (method === "auto" || method === "constant") {
    const { trials, ...loaded } = await compareMethods(source, { ...bound, k, match }, wanted, job);
    return { loaded, ranked: trials.length > 0 ? trials : [{ method: "mode", data: loaded.data }] };
  }
  const codes = method === "mode" || method === "lookup";
  const loaded = await loadFillData(source, { ...bound, codes, features: isModelled(method) }, wanted, job);
  const { data, known } = loaded;
  if (known.length > 0 && needsNumbers(method) && !data.numbers) {
    const isDate = (await source.profilesOf([bound.target])).get(bound.target)!.reading.type === "date";
    throw badStep(
      step,
      isDate
        ? "it would have to write a new date, which it can only in ISO spelling with no offset. Use mode, lookup, previous or nearest"
        : "it needs numbers, and the column holds other values. Use mode, lookup or previous, or set the column's type",
    );
  }
  if (known.length > 0 && data.features?.list.length === 0) {
    throw badStep(step, "no other column can predict it. Identifiers, free text and columns of one value do not count");
  }
  return { loaded, ranked: [{ method, data }] };
}

/** Works out one fill step. `names` has the table's columns, and then those that vanished from it. */
export async function computeFill(
  source: FillSource,
  names: readonly string[],
  step: PlacedFill,
  job: Job,
): Promise<FillResult> {
  const named = columnFinder(names)(step.column);
  if (named !== undefined && !hasColumn(source.stage, named)) {
    return {
      cells: noCells(named, names[named]!),
      unfilled: 0,
      methods: [],
      warnings: [droppedWarning(step)],
    };
  }
  if (step.method === "constant") return fillConstant(source, names, step);
  const { target, orderBy } = bindStep(source, step);
  const gaps = rowsLacking(source.stage, target);
  if (gaps.length === 0) return { cells: noCells(target, names[target]!), unfilled: 0, methods: [], warnings: [] };

  const { loaded, ranked } = await choose(source, step, gaps, job);
  const rounds: Round[] = [];
  let wanted = gaps;
  for (const { method, data } of loaded.known.length > 0 ? ranked : []) {
    const guesses = await METHODS[method](data, { known: loaded.known, wanted, k: step.k, match: step.match }, job);
    rounds.push({ method, wanted, guesses });
    wanted = wanted.filter((_, at) => !guesses.has(at));
    if (wanted.length === 0) break;
  }
  const cells = await writeRounds(source, target, rounds, loaded, job);

  const unfilled = gaps.length - cells.rows.length;
  const uninformed = rounds.reduce((sum, { guesses }) => sum + guesses.uninformed, 0);
  const orderReading = orderBy === undefined ? undefined : (await source.profilesOf([orderBy])).get(orderBy)!.reading;
  return {
    cells,
    unfilled,
    methods: rounds.map(({ method }) => method).filter((method) => cells.methods.includes(method)),
    warnings: fillWarnings(step, loaded, { unfilled, uninformed }, orderReading),
  };
}
