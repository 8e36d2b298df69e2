import type { Warning } from "../../core/errors.ts";
import type { Weighting } from "../../core/score/weighting.ts";
import { weightsAfterSteps } from "../../core/score/weights-after-steps.ts";
import { presentColumn } from "../../core/steps/columns.ts";
import { type AnyTable, keptColumns, livesOn, sourceColumn } from "../../core/table/table.ts";
import type { DecimalMark } from "../../core/values/number.ts";
import { absentColumn, letterOf, scriptOf, stateSql } from "../cells.ts";
import type { RuledCells, RuleJudge } from "../rules/judge.ts";
import { countOf, scoreSql } from "../score.ts";
import { alias, comment, listOf, view } from "../sql.ts";
import { staged } from "../staging.ts";
import { isScoredColumn, type SteppedColumn, tableOf, unstepped } from "./columns.ts";
import type { CountedWarning } from "./counted-warnings.ts";

export type { SteppedColumn };

/** The view that a step adds. */
export interface StepView {
  position: number;
  title: string;
}

/** What a step other than a fill writes into one column. */
export interface SqlEdit {
  column: SteppedColumn;
  /** The cell after the step, in every row. */
  text: string;
  /** True where the step counts as a change. By default, that is where the text differs. */
  isChange?: string | undefined;
  /** The declared type of a cell that it has changed. Without this, the cell keeps its type. */
  typeAfter?(type: string): string;
}

/** A step that drops rows. */
export interface RowDrop {
  title: string;
  /** False from this step on in the rows that it drops. */
  kept: string;
  /** Text that names the cells which counted against a row, if the step goes by cells. */
  cells?: string | undefined;
}

const PUSH_DOWN_RULES = ["PushDownPredicates", "PushPredicateThroughNonJoin"];

/**
 * To move a filter under a view, or to infer other filters from it, Spark copies the view's expressions into it. Each
 * step reads the one before several times, so a threshold and a few trims would grow too large to plan.
 */
const PLANNER_SETTINGS = [
  `SET spark.sql.optimizer.excludedRules = ${PUSH_DOWN_RULES.map((rule) => `org.apache.spark.sql.catalyst.optimizer.${rule}`).join(",")}`,
  "SET spark.sql.constraintPropagation.enabled = false",
  // Otherwise each view parses and analyses all those before it again, and no more than 100 may build on one another.
  "SET spark.sql.legacy.storeAnalyzedPlanForView = true",
  "SET spark.sql.view.maxNestedViewDepth = 100000",
  // Spark 3 resolves one level of a nested query at a time.
  "SET spark.sql.analyzer.maxIterations = 10000",
];

const orEarlier = (earlier: string | undefined, test: string): string => (earlier ? `${earlier} OR ${test}` : test);

/** Holds a view for each step. A dropped row stays, with `kept` false, so that one pass can count before and after. */
export class StepChain {
  readonly statements: string[] = [];
  readonly warnings: Warning[] = [];
  /** Those of `cells`, and then those that steps add. As in a local table, each keeps its place. */
  readonly columns: SteppedColumn[];
  /** The columns that have a fill step, in the order of their first. */
  readonly filled = new Set<SteppedColumn>();
  readonly countedWarnings: CountedWarning[] = [];
  /** The steps that drop rows. The first whose `kept` is false in a row has dropped it. */
  readonly drops: RowDrop[] = [];
  readonly decimal: DecimalMark;
  /** Judges rules and filters, and reads columns, as the steps so far have left them. */
  readonly rules: RuleJudge;
  /** Between steps this names a view. Within one, it is whatever follows FROM. */
  from: string;
  kept = "true";
  /** How often the plan of `from` reads the input, and the same of each view to which a fill has joined its values. */
  scans = 1;
  readonly joinStarts: { from: string; scans: number; statements: number }[] = [];
  readonly cells: RuledCells;

  constructor(cells: RuledCells, decimal: DecimalMark) {
    this.cells = cells;
    this.decimal = decimal;
    this.columns = cells.columns.map((column) => unstepped(column, cells.read));
    this.from = cells.from;
    this.rules = cells.rules.continuedOn(this);
  }

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  /** The columns as a table without rows, of which the core can say what a name means. */
  get table(): AnyTable {
    return tableOf(this.columns, this.cells.read);
  }

  /** The scored columns that no step has dropped: the file's with the parts of a split one in its place, then those it lacks. */
  get remaining(): SteppedColumn[] {
    const lacking = this.columns.filter((column) => column.vanished && isScoredColumn(column));
    return [...keptColumns(this.table).map((at) => this.columns[at]!), ...lacking];
  }

  /** In the order of `remaining`. */
  get weighting(): Weighting {
    const { weights, required } = weightsAfterSteps(this.table, this.cells.weighting, this.cells.context);
    const places = this.remaining.map((column) => this.columns.indexOf(column));
    return {
      weights: Float64Array.from(places, (at) => weights[at]!),
      required: Uint8Array.from(places, (at) => required[at]!),
    };
  }

  get score(): string {
    return scoreSql(this.remaining.map(letterOf), this.weighting);
  }

  /** The file's names of the columns of which nothing remains. */
  get droppedNames(): string[] {
    const { table } = this;
    return this.cells.columns.flatMap(({ name }, at) => (livesOn(table, at) ? [] : name));
  }

  /** How many of a row's cells have this flag. A column that was split still counts. */
  cellsWith(flag: "isFilled" | "isGuessed" | "isChanged"): string {
    const { table } = this;
    return countOf(this.columns.flatMap((column, at) => (column[flag] && livesOn(table, at) ? column[flag] : [])));
  }

  /** The place of the file's column that this one is read from: itself, or the one that it was split from. */
  sourceOf(column: SteppedColumn): number | undefined {
    return sourceColumn(this.table, this.columns.indexOf(column));
  }

  /** The column whose cells a step needs. It throws as a local run does. */
  column(name: string, { title }: StepView): SteppedColumn {
    return this.columns[presentColumn(this.table, name, title)]!;
  }

  /** A script that runs these statements after the steps so far. With `isStaged`, it parses its input only once. */
  script(statements: readonly string[], isStaged = false): string {
    const all = [...PLANNER_SETTINGS, ...this.cells.statements, ...this.statements, ...statements];
    return scriptOf(isStaged ? staged(this.cells, all) : all);
  }

  /** The new column is absent in every row, and is not scored. */
  addColumn(name: string): SteppedColumn {
    this.columns.push({ ...absentColumn(name), origin: "added" });
    return this.columns.at(-1)!;
  }

  /** Computes these expressions side by side, for the rest of the step to read. Gives their names in SQL. Each call deepens the plan. */
  define<Name extends string>({ position }: StepView, expressions: Record<Name, string>): Record<Name, string> {
    const named = Object.entries<string>(expressions).map(([name, sql]) => [name, `${name}_${position + 1}`, sql]);
    this.select(named.map(([, id, sql]) => `${sql} AS ${id}`));
    return Object.fromEntries(named);
  }

  /** Drops the rows that fail one of these tests. */
  keepRows(step: StepView, tests: readonly string[], cells?: string): void {
    const all = this.kept === "true" ? tests : [this.kept, ...tests];
    this.kept = this.define(step, { kept: all.join("\n    AND ") || "true" }).kept;
    this.drops.push({ title: step.title, kept: this.kept, cells });
  }

  /** Writes `value` into a column in the rows where `when` holds. `isGuess` says where that is an estimate. */
  fill(step: StepView, column: SteppedColumn, when: string, value: string, isGuess?: string): void {
    const [text, isFilled] = [this.idOf("c", column, step), this.idOf("filled", column, step)];
    const isGuessed = (isGuess ?? column.isGuessed) && this.idOf("guessed", column, step);
    this.select([
      `if(${when}, ${value}, ${column.text}) AS ${text}`,
      `${orEarlier(column.isFilled, when)} AS ${isFilled}`,
      ...this.retyped(step, column, when, "NULL"),
      ...(isGuessed ? [`if(${when}, ${isGuess ?? "false"}, ${column.isGuessed ?? "false"}) AS ${isGuessed}`] : []),
    ]);
    this.filled.add(Object.assign(column, { text, isFilled, isGuessed }));
    this.forgetSource(column);
    this.select(this.judgeAgain(step, [column], isFilled));
  }

  /** Writes the cells of a step other than a fill, and counts those that change. */
  change(step: StepView, edits: readonly SqlEdit[]): void {
    this.select(edits.map(({ column, text }) => `${text} AS ${this.idOf("c", column, step)}`));
    const flags = edits.flatMap(({ column, isChange, typeAfter }) => {
      const [text, isChanged] = [this.idOf("c", column, step), this.idOf("changed", column, step)];
      const changes = isChange ?? `NOT (${text} <=> ${column.text})`;
      const flag = `${orEarlier(column.isChanged, changes)} AS ${isChanged}`;
      this.forgetSource(Object.assign(column, { text }));
      column.isChanged = isChanged;
      return [flag, ...(typeAfter ? this.retyped(step, column, changes, typeAfter(column.cellType!)) : [])];
    });
    const edited = edits.map(({ column }) => column);
    this.select([...flags, ...this.judgeAgain(step, edited)]);
  }

  /** Makes a view of what the step has added, if anything. */
  endStep({ position, title }: StepView): void {
    if (!this.from.startsWith("(")) return;
    const name = `step_${position + 1}`;
    this.statements.push(`${comment(title)}\n${view(name, this.from.slice(1, -1))}`);
    this.from = name;
  }

  /** Only the cells of a format with types have one. */
  private retyped(step: StepView, column: SteppedColumn, when: string, type: string): string[] {
    const before = column.cellType;
    if (!before) return [];
    column.cellType = this.idOf("type", column, step);
    return [`if(${when}, ${type}, ${before}) AS ${column.cellType}`];
  }

  /** What the file says of a cell does not hold for the value that replaces it. */
  private forgetSource(column: SteppedColumn): void {
    const own = column.part ? undefined : (this.cells.columns[this.columns.indexOf(column)] ?? absentColumn(""));
    const isOwn = `${column.text} <=> ${own?.text}${column.isFilled ? ` AND NOT ${column.isFilled}` : ""}`;
    column.isAbsent =
      own?.isAbsent && `(${own.isAbsent} AND ${isOwn}${column.isChanged ? ` AND NOT ${column.isChanged}` : ""})`;
    column.isNested = own?.isNested && `(${own.isNested} AND ${isOwn})`;
  }

  /** Gives new letters to the edited columns, and to those whose condition reads one of them. `where` spares the other rows. */
  private judgeAgain(step: StepView, edited: readonly SteppedColumn[], where?: string): string[] {
    const isEdited = new Set(edited);
    const selected: string[] = [];
    for (const column of this.columns) {
      const { condition, isDropped } = column;
      if (isDropped || !(isEdited.has(column) || (condition && isEdited.has(this.columns[condition.on]!)))) continue;
      const judged = stateSql(column, this.columns);
      const state = where ? `if(${where}, ${judged}, ${column.state})` : judged;
      column.state = this.idOf("s", column, step);
      selected.push(`${state} AS ${column.state}`);
    }
    return selected;
  }

  private idOf(prefix: string, column: SteppedColumn, { position }: StepView): string {
    return `${alias(prefix, this.columns.indexOf(column), column.name)}_step_${position + 1}`;
  }

  private select(selected: readonly string[]): void {
    if (selected.length > 0) this.from = `(SELECT *,\n${listOf(selected)}\nFROM ${this.from})`;
  }
}
