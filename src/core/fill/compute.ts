import { sumBy } from "../collections.ts";
import type { Warning } from "../errors.ts";
import { isMissing } from "../gaps/markers.ts";
import type { Job } from "../job.ts";
import { byCurrentName, byFirstName } from "../table/find-column.ts";
import type { FillCounts } from "../steps/step.ts";
import { editsByColumn, fillEdit, isGuessed } from "../table/edits.ts";
import { type EditFindings, judgeEdits } from "../table/judge-edits.ts";
import { type ColumnEdit, columnNames, keepsColumn, keepsRow } from "../table/table.ts";
import type { Contender } from "./backtest.ts";
import { badStep, bindStep, type PlacedFill } from "./bind-step.ts";
import { decimalOf } from "../steps/cell-text.ts";
import { constantText } from "./constant.ts";
import { compareMethods } from "./contenders.ts";
import { type Guesses, NONE } from "./data.ts";
import { type FillSource, type Loaded, loadFillData, rowsLacking, textsOfRows } from "./load.ts";
import { LEARNED_METHODS, type LearnedMethod } from "./registry.ts";
import { suspectedGaps } from "./suspected-gaps.ts";
import {
  constantWarnings,
  droppedWarning,
  fillWarnings,
  inconclusiveWarning,
  suspectWarnings,
  untestedWarning,
  whyNoNumbers,
} from "./warnings.ts";
import { describeMisfit } from "./wording.ts";

export interface FillResult extends Omit<FillCounts, "filled"> {
  edit: ColumnEdit;
  /** Set when the step adds the edit's column. */
  addedName?: string | undefined;
  /** False when the value itself counts as missing. */
  closesGaps: boolean;
  /** Set when a condition reads the column, so that other columns may apply in other rows now. */
  findings?: EditFindings;
  warnings: Warning[];
}

interface Round extends Contender {
  wanted: Int32Array;
  guesses: Guesses;
}

const noFill = (column: number, warnings: Warning[] = []): FillResult => ({
  edit: fillEdit(column, new Int32Array(0), [], []),
  closesGaps: true,
  unfilled: 0,
  methods: [],
  warnings,
});

/** `column` is undefined when the step adds it. */
async function fillConstant(
  { table, profilesOf }: FillSource,
  column: number | undefined,
  step: PlacedFill,
): Promise<FillResult> {
  const text = constantText(step, decimalOf(table, column ?? NONE));
  const rows =
    column === undefined
      ? Int32Array.from({ length: table.rowCount }, (_, row) => row).filter((row) => keepsRow(table, row))
      : rowsLacking(table, column, text === null ? "absent" : "missing");
  const closesGaps = !isMissing(text, table.columns[column ?? NONE]?.markers ?? []);
  const values = Array.from(rows, () => text);
  const mayNotFit = column !== undefined && closesGaps && rows.length > 0;
  const doubt = mayNotFit ? describeMisfit(text!, (await profilesOf([column])).get(column)!) : undefined;
  return {
    edit: fillEdit(column ?? table.columns.length, rows, values, ["constant"]),
    addedName: column === undefined ? step.column : undefined,
    closesGaps,
    unfilled: 0,
    methods: [],
    doubt,
    warnings: constantWarnings(step, closesGaps ? null : text, column === undefined ? columnNames(table) : [], doubt),
  };
}

/** Turns guesses into text, in row order. A number that comes out as a marker fills nothing. */
async function writeRounds(
  { table }: FillSource,
  column: number,
  rounds: readonly Round[],
  { write }: Loaded,
  job: Job,
): Promise<{ edit: ColumnEdit; methods: LearnedMethod[] }> {
  const donors = new Set(rounds.flatMap(({ guesses }) => [...new Set(guesses.donors)]));
  donors.delete(NONE);
  const borrowed = await textsOfRows(table, column, [...donors], job);
  const { markers } = table.columns[column]!;
  const cells: { row: number; value: string; method: LearnedMethod }[] = [];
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
  const used = rounds.map(({ method }) => method);
  const methods = rounds.length > 1 ? cells.map(({ method }) => method) : used;
  const rows = Int32Array.from(cells, ({ row }) => row);
  const values = cells.map(({ value }) => value);
  const edit = fillEdit(column, rows, values, methods);
  const editsOf = editsByColumn(table.edits);
  const lookups = rounds.filter(({ method }) => method === "lookup");
  const keyEdits = lookups.flatMap(({ by }) => by.map(editsOf));
  // A lookup is no surer than its key.
  const isGuess = (row: number): boolean =>
    edit.methodOf(row) !== "lookup" || keyEdits.some((edits) => isGuessed(edits, row));
  return { edit: { ...edit, isGuess }, methods: used.filter((method) => methods.includes(method)) };
}

async function choose(
  source: FillSource,
  step: PlacedFill,
  wanted: Int32Array,
  job: Job,
): Promise<{ loaded: Loaded; ranked: Contender[]; inconclusive?: string | undefined }> {
  const bound = bindStep(source.table, step);
  const { method } = step;
  if (method === "auto" || method === "constant") {
    const { trials, inconclusive, ...loaded } = await compareMethods(source, bound, step, wanted, job);
    return { loaded, ranked: trials, inconclusive };
  }
  const { needs } = LEARNED_METHODS[method];
  const loaded = await loadFillData(
    source,
    { ...bound, codes: needs === "codes", features: needs === "predictors" },
    wanted,
    job,
  );
  const { data, known } = loaded;
  if (known.length > 0 && needs === "numbers" && !data.numbers) {
    const { type } = (await source.profilesOf([bound.target])).get(bound.target)!.reading;
    throw badStep(step, whyNoNumbers(type));
  }
  if (known.length > 0 && data.features?.list.length === 0) {
    throw badStep(step, "no other column can predict it. Identifiers, free text and columns of one value do not count");
  }
  return { loaded, ranked: [{ method, by: bound.by, data }] };
}

async function fillLearned(source: FillSource, step: PlacedFill, job: Job): Promise<FillResult> {
  const { target, orderBy } = bindStep(source.table, step);
  const gaps = rowsLacking(source.table, target);
  if (gaps.length === 0) return noFill(target);
  const { loaded, ranked, inconclusive } = await choose(source, step, gaps, job);
  if (inconclusive && ranked.length === 0 && loaded.known.length > 0)
    return { ...noFill(target, [inconclusiveWarning(step, gaps.length, inconclusive)]), unfilled: gaps.length };
  const rounds: Round[] = [];
  let wanted = gaps;
  for (const { method, by, data } of loaded.known.length > 0 ? ranked : []) {
    const guess = await LEARNED_METHODS[method].load();
    const guesses = await guess(data, { ...step, known: loaded.known, wanted }, job);
    rounds.push({ method, by, data, wanted, guesses });
    wanted = wanted.filter((_, at) => !guesses.has(at));
    if (wanted.length === 0) break;
  }
  const { edit, methods } = await writeRounds(source, target, rounds, loaded, job);

  const unfilled = gaps.length - edit.filledRows!.length;
  const uninformed = sumBy(rounds, ({ guesses }) => guesses.uninformed);
  const orderReading = orderBy === undefined ? undefined : (await source.profilesOf([orderBy])).get(orderBy)!.reading;
  const used = rounds.filter(({ method }) => methods.includes(method));
  const suspects = suspectedGaps(source.table, { target, orderBy }, loaded, used);
  const warnings = [
    ...fillWarnings(step, loaded, { unfilled, uninformed }, orderReading),
    ...suspectWarnings(step, suspects),
    ...(inconclusive && methods.length > 0 ? [untestedWarning(step, inconclusive)] : []),
  ];
  const guessed = edit.filledRows!.filter(edit.isGuess!).length;
  return { edit, closesGaps: true, unfilled, guessed, suspects, methods, warnings };
}

/** Works out the cells of one fill step. */
export async function computeFill(source: FillSource, step: PlacedFill, job: Job): Promise<FillResult> {
  const { table } = source;
  const column = byCurrentName(table)(step.column);
  // A constant would otherwise add the old name as a new column.
  if (column === undefined && byFirstName(table)(step.column) !== undefined) bindStep(table, step);
  if (column !== undefined && !keepsColumn(table, column)) return noFill(column, [droppedWarning(step)]);
  const result = await (step.method === "constant"
    ? fillConstant(source, column, step)
    : fillLearned(source, step, job));
  const isReadByCondition = table.conditions.some(({ on }) => on === column);
  return isReadByCondition ? { ...result, findings: await judgeEdits(table, [result.edit], job) } : result;
}
