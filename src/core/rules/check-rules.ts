import { LacunaError } from "../errors.ts";
import { TEXT_READING } from "../filter/compare.ts";
import { comparesValues } from "../filter/condition.ts";
import { type Judge, judgesOf } from "../filter/judge.ts";
import { hasBit } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import { RowSet } from "../rows/row-set.ts";
import { byFirstName } from "../table/find-column.ts";
import { type ColumnCells, scan, type TableBatch } from "../table/scan.ts";
import { type AnyTable, keptColumns, type Table } from "../table/table.ts";
import { guessWarnings } from "../values/date-survey.ts";
import type { InferredReading } from "../values/infer-reading.ts";
import type { ColumnType } from "../values/types.ts";
import { type Rule, ruleKindOf } from "./registry.ts";
import { lackingColumn, type RuleResult } from "./result.ts";
import type { Pass, RuleInputs } from "./rule.ts";

const TASK = "Checking rules";

export interface CheckInputs extends Pick<RuleInputs, "referenceValues" | "match"> {
  readingOf(column: number, type?: ColumnType): Promise<InferredReading>;
  job: Job;
}

/** A rule tied to a table's columns, with its result so far. */
interface BoundRule {
  columns: number[];
  where: { column: number; judge: Judge }[];
  /** For each pattern, whether its rows are checked as far as their gaps decide. */
  isChecked: Uint8Array;
  passes: Pass[];
  result: RuleResult;
}

/** The places of the columns that a rule and then its filter read, or the name of one that the table lacks. */
export function placesOf(table: AnyTable, rule: Rule): { columns: number[]; where: number[] } | string {
  const find = byFirstName(table);
  const [own, filtered] = [ruleKindOf(rule).columnsOf(rule), rule.where?.map(({ column }) => column) ?? []];
  const lacking = [...(own ?? []), ...filtered].find(
    (name) => find(name) === undefined || table.columns[find(name)!]!.origin === "expected",
  );
  if (lacking !== undefined) return lacking;
  return {
    columns: own?.map((name) => find(name)!) ?? keptColumns(table),
    where: filtered.map((name) => find(name)!),
  };
}

/** Those of the rules that can mark a column's cells. */
export const rulesMarking = (table: AnyTable, rules: readonly Rule[], column: number): Rule[] =>
  rules.filter((rule) => {
    const places = placesOf(table, rule);
    if (typeof places === "string") return false;
    return ruleKindOf(rule).marksAll ? places.columns.includes(column) : places.columns[0] === column;
  });

function checkedPatterns({ index: { patterns }, keptCounts }: Table, rule: Rule, columns: number[]): Uint8Array {
  const kind = ruleKindOf(rule);
  const planes = !kind.columnsOf(rule)
    ? []
    : kind.checksMissing
      ? [patterns.notApplicable]
      : [patterns.missing, patterns.notApplicable];
  return Uint8Array.from(keptCounts, (count, pattern) =>
    Number(
      count > 0 && !planes.some((plane) => columns.some((column) => hasBit(plane, patterns.words, pattern, column))),
    ),
  );
}

/** A rule that cannot be judged costs only its own result. */
function giveUp(bound: BoundRule, error: unknown): void {
  const codes = ["bad-rule", "bad-filter", "slow-pattern"];
  if (!(error instanceof LacunaError && codes.includes(error.code))) throw error;
  const fault = { code: error.code === "slow-pattern" ? "slow-pattern" : "bad-rule", cause: error.message } as const;
  Object.assign(bound, { passes: [], result: { checked: 0, broken: 0, rows: null, marked: [], fault } });
}

/** Dates that read either way take the order that another of the rule's columns shows, as `shipped` does from `ordered`. */
export async function readingAmong<Column>(
  readingOf: (column: Column, type?: ColumnType) => Promise<InferredReading>,
  columns: readonly Column[],
  column: Column,
  type?: ColumnType,
): Promise<InferredReading> {
  const own = await readingOf(column, type);
  if (!own.isOrderGuessed || own.dateFormat === "year-first") return own;
  const others = await Promise.all(columns.map((other) => readingOf(other)));
  const shown = others.find(({ isOrderShown, dateFormat }) => isOrderShown && /^(day|month)-/.test(dateFormat));
  return shown ? { ...own, dateFormat: shown.dateFormat, isOrderGuessed: false } : own;
}

async function bind(table: Table, rule: Rule, inputs: CheckInputs): Promise<BoundRule> {
  const result: RuleResult = { checked: 0, broken: 0, rows: null, marked: [] };
  const bound: BoundRule = { columns: [], where: [], isChecked: new Uint8Array(0), passes: [], result };
  const places = placesOf(table, rule);
  if (typeof places === "string") {
    result.fault = lackingColumn(places);
    return bound;
  }
  const [kind, { columns }] = [ruleKindOf(rule), places];
  result.marked = kind.marksAll ? columns : columns.slice(0, 1);
  Object.assign(bound, { columns, isChecked: checkedPatterns(table, rule, columns) });
  const readingOfColumn = async (column: number, type?: ColumnType): Promise<InferredReading> => {
    const reading = await readingAmong(inputs.readingOf, [...columns, ...places.where], column, type);
    // Such a date is a date in either order.
    if (reading.isOrderGuessed && !(rule.check === "type" && column === columns[0]))
      result.guess = guessWarnings(table.columns[column]!.name, reading)[0]!.message;
    return reading;
  };
  try {
    for (const [at, condition] of (rule.where ?? []).entries()) {
      const column = places.where[at]!;
      const reading = comparesValues(condition) ? await readingOfColumn(column) : TEXT_READING;
      for (const judge of judgesOf(condition, { reading, invalid: null, match: inputs.match }))
        bound.where.push({ column, judge });
    }
    const readingOf: RuleInputs["readingOf"] = (place, type) => readingOfColumn(columns[place]!, type);
    bound.passes = await kind.passes(rule, { ...inputs, readingOf, rowCount: table.rowCount });
  } catch (error) {
    giveUp(bound, error);
  }
  return bound;
}

function checkedRows(isChecked: Uint8Array, patterns: Uint32Array): Uint8Array {
  const checked = new Uint8Array(patterns.length);
  for (let row = 0; row < checked.length; row++) checked[row] = isChecked[patterns[row]!]!;
  return checked;
}

function patternsOf({ index: { rowPatterns } }: Table, { firstRow, rowCount }: TableBatch): Uint32Array {
  const patterns = new Uint32Array(rowCount);
  for (let row = 0; row < rowCount; row++) patterns[row] = rowPatterns.of(firstRow + row);
  return patterns;
}

/** Notes the rows that were checked and did not pass, and returns how many were checked. */
function tally(table: Table, result: RuleResult, firstRow: number, checked: Uint8Array, passing: Uint8Array): number {
  let count = 0;
  for (let row = 0; row < checked.length; row++) {
    count += checked[row]!;
    if (checked[row] === passing[row]) continue;
    result.broken++;
    (result.rows ??= new RowSet(table.rowCount)).add(firstRow + row);
  }
  return count;
}

async function checkBatch(
  table: Table,
  { columns, where, isChecked, passes, result }: BoundRule,
  round: number,
  { firstRow, patterns }: { firstRow: number; patterns: Uint32Array },
  cellsOf: (column: number) => ColumnCells,
): Promise<void> {
  const checked = checkedRows(isChecked, patterns);
  for (const { column, judge } of where) await judge(cellsOf(column), firstRow, checked);
  const passing = checked.slice();
  await passes[round]!.visit(columns.map(cellsOf), firstRow, passing);
  const count = tally(table, result, firstRow, checked, passing);
  if (round === 0) result.checked += count;
}

/** Judges the remaining rows. All rules share one read of the table, and one or two more where rows are compared. */
export async function checkRules(table: Table, rules: readonly Rule[], inputs: CheckInputs): Promise<RuleResult[]> {
  const { job } = inputs;
  const all = await Promise.all(rules.map((rule) => bind(table, rule, inputs)));
  for (let round = 0; all.some(({ passes }) => round < passes.length); round++) {
    const due = all.filter(({ passes }) => passes[round] && passes[round]!.isNeeded?.() !== false);
    if (due.length === 0) continue;
    const columns = [
      ...new Set(due.flatMap((bound) => [...bound.columns, ...bound.where.map(({ column }) => column)])),
    ];
    const places = new Map(columns.map((column, at) => [column, at]));
    const task = round === 0 ? TASK : "Comparing rows";
    for await (const batch of scan(table, { columns, job, task })) {
      const rows = { firstRow: batch.firstRow, patterns: patternsOf(table, batch) };
      for (const bound of due) {
        if (bound.result.fault) continue;
        await checkBatch(table, bound, round, rows, (column) => batch.columns[places.get(column)!]!).catch((error) =>
          giveUp(bound, error),
        );
        await job.checkpoint({ task, done: batch.firstRow / table.rowCount });
      }
    }
  }
  return all.map(({ result }) => result);
}
