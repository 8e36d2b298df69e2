import { LacunaError } from "../../core/errors.ts";
import type { Filter } from "../../core/filter/condition.ts";
import { columnOf } from "../../core/filter/filter-rows.ts";
import { placesOf, readingAmong, rulesMarking } from "../../core/rules/check-rules.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import { isError, type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import { faultyRule, lackingColumn, type RuleCounts, type RuleFault } from "../../core/rules/result.ts";
import { ruleName } from "../../core/rules/wording.ts";
import type { AnyTable } from "../../core/table/table.ts";
import { guessWarnings } from "../../core/values/date-survey.ts";
import type { ColumnHints, InferredReading } from "../../core/values/infer-reading.ts";
import type { ColumnType } from "../../core/values/types.ts";
import { applies, type Cells, cellsOf, isPresent, type SparkRequest, type SqlColumn } from "../cells.ts";
import { comment, joined, listOf, view } from "../sql.ts";
import { tableOf } from "../steps/columns.ts";
import { filterSql } from "../values/filter.ts";
import { readingOf } from "../values/readings.ts";
import type { SparkCheck } from "./check.ts";
import { SPARK_CHECKS } from "./checks.ts";

/** A view that rules can be judged on. Judging adds a view to `statements`, and makes that the new `from`. */
export interface RuledView {
  columns: readonly SqlColumn[];
  statements: string[];
  from: string;
  kept?: string;
}

export interface JudgedRule extends Pick<RuleCounts, "fault" | "guess"> {
  /** Names of columns that are never NULL. They may be true in dropped rows too. */
  checked: string;
  broken: string;
  marked: readonly SqlColumn[];
  read: readonly SqlColumn[];
}

/** Stands for the name of the column that says which rows a rule checks, until the rule has its number. */
const CHECKED = "\0";

export const unjudged = (fault: RuleFault): JudgedRule => ({
  checked: "false",
  broken: "false",
  marked: [],
  read: [],
  fault,
});

export const anyBroken = (judged: readonly JudgedRule[]): string =>
  `(${joined(
    judged.map(({ broken }) => broken),
    "OR",
    "false",
  )})`;

/** Judges rules and filters on a view as it is now. A rule gets new SQL only when something that it reads has changed. */
export class RuleJudge {
  /** How many of the recipe's steps the view has been through. */
  steps = 0;
  readonly request: SparkRequest;
  private readonly table: RuledView;
  /** The number of each rule's SQL in the views so far. */
  private readonly numbers: Map<string, number>;

  constructor(request: SparkRequest, table: RuledView, numbers = new Map<string, number>()) {
    [this.request, this.table, this.numbers] = [request, table, numbers];
  }

  /** For a view that is built on this one. */
  continuedOn(table: RuledView): RuleJudge {
    return new RuleJudge(this.request, table, new Map(this.numbers));
  }

  readingOf(column: SqlColumn, hints?: Partial<ColumnHints>): Promise<InferredReading> {
    return readingOf(this.request, column, this.steps, hints);
  }

  /** True in the rows that meet a step's filter. `valid` may add a view, so read `from` only after this. */
  where(filter: Filter): Promise<string> {
    const [{ columns }, shape, rules] = [this.table, this.shape, allRules(this.request.recipe)];
    return filterSql(filter, {
      columnOf: (condition) => columns[columnOf(shape, condition)]!,
      readingOf: (column) => this.readingOf(column),
      breaksRule: async (column) => anyBroken(await this.judge(rulesMarking(shape, rules, columns.indexOf(column)))),
    });
  }

  /** Gives each column its `isInvalid`, by the error-level rules. */
  async markInvalid(): Promise<void> {
    const judged = await this.judge(this.request.recipe.rules?.filter(isError) ?? []);
    for (const column of this.table.columns) {
      const own = judged.filter(({ marked }) => marked.includes(column));
      column.isInvalid = own.length > 0 ? `(${isPresent(column.state)} AND ${anyBroken(own)})` : undefined;
    }
  }

  /** Adds one view for all those of the rules that need it. */
  async judge(rules: readonly Rule[]): Promise<JudgedRule[]> {
    const [judged, inner, outer]: [JudgedRule[], string[], string[]] = [[], [], []];
    const [{ columns }, shape] = [this.table, this.shape];
    for (const rule of rules) {
      const places = placesOf(shape, rule);
      if (typeof places === "string") {
        judged.push(unjudged(lackingColumn(places)));
        continue;
      }
      const [own, where] = [places.columns.map((at) => columns[at]!), places.where.map((at) => columns[at]!)];
      const { isChecked, passes, guess } = await this.sqlOf(rule, own, where).catch((error: unknown) => {
        const isFaulty = error instanceof LacunaError && ["bad-rule", "bad-filter"].includes(error.code);
        throw isFaulty ? faultyRule(rule, { code: "bad-rule", cause: error.message }) : error;
      });
      const key = `${isChecked}\n${passes}`;
      const number = this.numbers.get(key) ?? this.numbers.size + 1;
      const [checked, broken] = [`checked_${number}`, `broken_${number}`];
      if (!this.numbers.has(key)) {
        this.numbers.set(key, number);
        inner.push(`${isChecked} AS ${checked}`);
        outer.push(
          `${comment(ruleName(rule))}\n  ${checked} AND NOT coalesce(${passes.replaceAll(CHECKED, checked)}, false) AS ${broken}`,
        );
      }
      judged.push({
        checked,
        broken,
        guess,
        marked: ruleKindOf(rule).marksAll ? own : own.slice(0, 1),
        read: [...own, ...where],
      });
    }
    if (outer.length > 0) {
      const query = `SELECT *,\n${listOf(outer)}\nFROM (SELECT *,\n${listOf(inner)}\nFROM ${this.table.from})`;
      this.table.from = `rules_${this.numbers.size}`;
      this.table.statements.push(view(this.table.from, query));
    }
    return judged;
  }

  /** The columns as a table without rows, of which the core can say what a name means. */
  private get shape(): AnyTable {
    return tableOf(this.table.columns, this.request.source.read);
  }

  private async sqlOf(rule: Rule, own: SqlColumn[], where: SqlColumn[]) {
    const [kind, { referenceValues, source }, { kept = "true" }] = [ruleKindOf(rule), this.request, this.table];
    let guess: string | undefined;
    const read = (column: SqlColumn, type?: ColumnType) => this.readingOf(column, type && { type });
    const readingOfColumn = async (column: SqlColumn, type?: ColumnType): Promise<InferredReading> => {
      const reading = await readingAmong(read, [...own, ...where], column, type);
      if (reading.isOrderGuessed && !(rule.check === "type" && column === own[0]))
        guess = guessWarnings(column.name, reading)[0]!.message;
      return reading;
    };
    const tests = [
      ...(kind.readsOtherRows && kept !== "true" ? [kept] : []),
      ...(kind.columnsOf(rule) ? own.map(({ state }) => (kind.checksMissing ? applies : isPresent)(state)) : []),
    ];
    if (rule.where?.length)
      tests.push(
        await filterSql(rule.where, {
          columnOf: (condition) => where[rule.where!.findIndex((each) => each === condition)]!,
          readingOf: readingOfColumn,
        }),
      );
    const passes = await (SPARK_CHECKS[rule.check] as SparkCheck<Rule>)(rule, {
      columns: own,
      column: own[0]!,
      isChecked: CHECKED,
      isTyped: source.read.format !== "delimited",
      readingOf: (place, type) => readingOfColumn(own[place]!, type),
      referenceValues,
    });
    return { isChecked: joined(tests, "AND", "true"), passes, guess };
  }
}

export interface RuledCells extends Cells {
  rules: RuleJudge;
}

/** Like `cellsOf`, and its columns know their invalid cells. */
export async function ruledCells(request: SparkRequest, keepsCells = false): Promise<RuledCells> {
  const cells = cellsOf(request, keepsCells);
  const rules = new RuleJudge(request, cells);
  await rules.markInvalid();
  return Object.assign(cells, { rules });
}
