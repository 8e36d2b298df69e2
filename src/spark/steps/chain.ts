import type { Warning } from "../../core/errors.ts";
import type { Weighting } from "../../core/score/weighting.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import type { DecimalMark } from "../../core/values/number.ts";
import { absentColumn, isMissingSql, letterOf, scriptOf, type SqlColumn, stateSql } from "../cells.ts";
import type { RuledCells, RuleJudge } from "../rules/judge.ts";
import { scoreSql } from "../score.ts";
import { alias, comment, listOf, view } from "../sql.ts";
import { staged } from "../staging.ts";

/** A column as the steps so far have left it. */
export interface SteppedColumn extends SqlColumn {
  /** True in the rows that a step has filled. */
  isFilled?: string;
  /** True in the rows that a step other than a fill has changed. */
  isChanged?: string;
  /** The type that a step has converted it to. */
  convertedTo?: CellType | undefined;
}

/** The view that a step adds. */
export interface StepView {
  position: number;
  title: string;
  /** What follows FROM, for a step that reads more than the view before it. */
  from?: string;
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
];

const orEarlier = (earlier: string | undefined, test: string): string => (earlier ? `${earlier} OR ${test}` : test);

/** Holds a view for each step. A dropped row stays, with `kept` false, so that one pass can count before and after. */
export class StepChain {
  readonly statements: string[] = [];
  readonly warnings: Warning[] = [];
  /** The scored columns, and then those that a step adds. */
  readonly columns: SteppedColumn[];
  /** The columns that have a fill step, in the order of their first. */
  readonly filled = new Set<SteppedColumn>();
  /** Warnings that the job raises if `when` holds in some rows. */
  readonly countedWarnings: { when: string; warn(rows: number): Warning }[] = [];
  /** In the order of their steps. */
  readonly drops: RowDrop[] = [];
  readonly decimal: DecimalMark;
  /** Judges rules and filters, and reads columns, as the steps so far have left them. */
  readonly rules: RuleJudge;
  from: string;
  kept = "true";
  private readonly cells: RuledCells;

  constructor(cells: RuledCells, decimal: DecimalMark) {
    this.cells = cells;
    this.decimal = decimal;
    this.columns = cells.columns.map((column) => ({ ...column }));
    this.from = cells.from;
    this.rules = cells.rules.continuedOn(this);
  }

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  /** The scored columns that no step has dropped. */
  get remaining(): SteppedColumn[] {
    return this.columns.slice(0, this.cells.columns.length).filter(({ isDropped }) => !isDropped);
  }

  get weighting(): Weighting {
    const stays = (_: number, column: number): boolean => !this.columns[column]!.isDropped;
    return {
      weights: this.cells.weighting.weights.filter(stays),
      required: this.cells.weighting.required.filter(stays),
    };
  }

  get score(): string {
    return scoreSql(this.remaining.map(letterOf), this.weighting);
  }

  /** A script that runs these statements after the steps so far. With `isStaged`, it parses its input only once. */
  script(statements: readonly string[], isStaged = false): string {
    const all = [...PLANNER_SETTINGS, ...this.cells.statements, ...this.statements, ...statements];
    return scriptOf(isStaged ? staged(this.cells, all) : all);
  }

  /** The new column is absent in every row, and is not scored. */
  addColumn(name: string): SteppedColumn {
    this.columns.push(absentColumn(name));
    return this.columns.at(-1)!;
  }

  /** Drops the rows that fail one of these tests. */
  keepRows(step: StepView, tests: readonly string[], cells?: string): void {
    const all = this.kept === "true" ? tests : [this.kept, ...tests];
    this.kept = `kept_${step.position + 1}`;
    this.drops.push({ title: step.title, kept: this.kept, cells });
    this.addView(step, [`${all.join("\n    AND ") || "true"} AS ${this.kept}`]);
  }

  /** Writes `value` into a column in the rows where `when` holds. */
  fill(step: StepView, column: SteppedColumn, when: string, value: string): void {
    const [text, isFilled] = [this.idOf("c", column, step), this.idOf("filled", column, step)];
    const selected = [
      `if(${when}, ${value}, ${column.text}) AS ${text}`,
      `${orEarlier(column.isFilled, when)} AS ${isFilled}`,
    ];
    this.filled.add(Object.assign(column, { text, isFilled }));
    // What the file says of a cell does not hold for the value that replaces it.
    const own = this.cells.columns[this.columns.indexOf(column)] ?? absentColumn(column.name);
    column.isAbsent = own.isAbsent && `(${own.isAbsent} AND NOT ${isFilled})`;
    column.isNested = own.isNested && `(${own.isNested} AND NOT ${isFilled})`;
    this.addView(step, selected, this.judgeAgain(step, [column]));
  }

  /** Passes the text of columns through `change`, as `textEdit` does. It skips missing cells, lists and objects. */
  changeText(step: StepView, columns: readonly SteppedColumn[], change: (text: string) => string): void {
    if (columns.length === 0) return;
    const texts: string[] = [];
    const flags: string[] = [];
    for (const column of columns) {
      const [text, isChanged] = [this.idOf("c", column, step), this.idOf("changed", column, step)];
      const skips = orEarlier(column.isNested, isMissingSql(column));
      texts.push(`if(${skips},\n    ${column.text}, ${change(column.text)}) AS ${text}`);
      flags.push(`${orEarlier(column.isChanged, `NOT (${text} <=> ${column.text})`)} AS ${isChanged}`);
      Object.assign(column, { text, isChanged });
    }
    this.addView(step, texts, [...flags, ...this.judgeAgain(step, columns)]);
  }

  /** Gives new letters to the edited columns, and to those whose condition reads one of them. */
  private judgeAgain(step: StepView, edited: readonly SteppedColumn[]): string[] {
    const isEdited = new Set(edited);
    const selected: string[] = [];
    for (const column of this.columns) {
      const { condition, isDropped } = column;
      if (isDropped || !(isEdited.has(column) || (condition && isEdited.has(this.columns[condition.on]!)))) continue;
      column.state = this.idOf("s", column, step);
      selected.push(`${stateSql(column, this.columns)} AS ${column.state}`);
    }
    return selected;
  }

  private idOf(prefix: string, column: SteppedColumn, { position }: StepView): string {
    return `${alias(prefix, this.columns.indexOf(column), column.name)}_step_${position + 1}`;
  }

  /** The expressions of `outer` may read those of `selected`. */
  private addView({ position, title, from = this.from }: StepView, selected: string[], outer?: string[]): void {
    const query = `SELECT *,\n${listOf(selected)}\nFROM ${from}`;
    this.from = `step_${position + 1}`;
    this.statements.push(
      `${comment(title)}\n${view(this.from, outer ? `SELECT *,\n${listOf(outer)}\nFROM (${query})` : query)}`,
    );
  }
}
