import type { Warning } from "../core/errors.ts";
import { bindColumns, type PlacedFill, stepName } from "../core/fill/bind-step.ts";
import { constantText } from "../core/fill/constant.ts";
import { constantWarnings, droppedWarning } from "../core/fill/warnings.ts";
import { isMissing } from "../core/gaps/markers.ts";
import { columnFinder } from "../core/names.ts";
import type { Weighting } from "../core/recipe/contexts.ts";
import type { DropRows } from "../core/steps/drop-rows.ts";
import { isOn, type Step } from "../core/steps/registry.ts";
import { ABSENT, MISSING, PRESENT } from "../core/summary/cells.ts";
import { type DecimalMark, numberSource } from "../core/values/number.ts";
import { isNumberType } from "../core/values/reading.ts";
import { type Cells, isGap, isPresent, type SqlColumn } from "./cells.ts";
import { countOf, isUnderSql, scoreSql } from "./score.ts";
import { comment, listOf, literal, refusal, trimmed, view } from "./sql.ts";

/** A column as the steps so far have left it. */
export interface SteppedColumn extends SqlColumn {
  /** True in the rows that a step has filled. */
  isFilled?: string;
  isDropped?: boolean;
}

export function checkSteps(steps: readonly Step[]): void {
  steps.forEach((step, position) => {
    if (step.op === "trim" && isOn(step)) throw refusal(`step ${position + 1} (trim)`, "Run without Spark.");
    if (step.op === "fill" && isOn(step) && step.method !== "constant" && step.method !== "lookup")
      throw refusal(
        stepName({ ...step, position }).replace("Step", "step"),
        "It fills by constant and by lookup only. Switch the step off, or run without Spark.",
      );
  });
}

/** Adds a view for each step. A dropped row stays, with `kept` false, so that one pass can count before and after. */
export class StepChain {
  readonly statements: string[] = [];
  readonly warnings: Warning[] = [];
  /** The scored columns, and then those that a constant adds. */
  readonly columns: SteppedColumn[];
  /** The columns that have a fill step, in the order of their first. */
  readonly filled = new Set<SteppedColumn>();
  /** For each lookup, when it left a cell missing. */
  readonly unfilled: { step: PlacedFill; when: string }[] = [];
  from = "cells";
  kept = "true";
  private readonly cells: Cells;
  private readonly decimal: DecimalMark;

  constructor(cells: Cells, decimal: DecimalMark) {
    this.cells = cells;
    this.decimal = decimal;
    this.columns = cells.columns.map((column) => ({ ...column }));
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
    return scoreSql(
      this.remaining.map(({ state }) => state),
      this.weighting,
    );
  }

  dropRows({ below, maxMissing }: DropRows, position: number): void {
    const tests = [
      ...(this.kept === "true" ? [] : [this.kept]),
      ...(below ? [`NOT ${isUnderSql(this.score, below)}`] : []),
      ...(maxMissing === undefined
        ? []
        : [`${countOf(this.remaining.map(({ state }) => isGap(state)))} <= ${maxMissing}`]),
    ];
    this.kept = `kept_${position + 1}`;
    this.add(position, `Step ${position + 1} (drop rows)`, [`${tests.join("\n    AND ") || "true"} AS ${this.kept}`]);
  }

  fill(step: PlacedFill): void {
    const names = this.cells.columns.map(({ name }) => name);
    const column = this.columns[columnFinder(names)(step.column) ?? -1];
    if (column?.isDropped) this.warnings.push(droppedWarning(step));
    else if (step.method === "lookup") this.lookUp(step);
    else this.fillConstant(step, column, names);
  }

  private fillConstant(step: PlacedFill, column: SteppedColumn | undefined, names: readonly string[]): void {
    const text = constantText(step, this.decimal);
    const closesGaps = !isMissing(text, column?.markers ?? []);
    const value = text === null ? "CAST(NULL AS STRING)" : literal(text);
    this.warnings.push(...constantWarnings(step, closesGaps ? null : text, column ? [] : names));
    if (column) {
      const when = text === null ? `${column.state} = '${ABSENT}'` : isGap(column.state);
      this.write(step, column, when, value, closesGaps ? PRESENT : MISSING);
    } else if (!this.columns.some(({ name }) => name === step.column)) {
      this.columns.push({
        name: step.column,
        type: "text",
        markers: [],
        text: value,
        state: `'${PRESENT}'`,
        vanished: true,
        isFilled: "true",
      });
      this.filled.add(this.columns.at(-1)!);
    }
  }

  private lookUp(step: PlacedFill): void {
    const names = this.cells.columns.filter(({ vanished }) => !vanished).map(({ name }) => name);
    const { target, by } = bindColumns(names, (column) => !this.columns[column]!.isDropped, step);
    // Only what was observed is learned from, but keys take earlier fills in.
    const observed = this.cells.columns[target]!;
    const value = trimmed(observed.text);
    const keys = by.map((at) => {
      const { text, state, isFilled } = this.columns[at]!;
      return `if(${isPresent(state)}${isFilled ? ` OR ${isFilled}` : ""}, nullif(${trimmed(text)}, ''), NULL)`;
    });
    const found = `found_${step.position! + 1}`;
    const fitsType = isNumberType(observed.type) ? ` AND ${value} RLIKE ${literal(numberSource(this.decimal))}` : "";
    this.statements.push(
      view(
        found,
        `SELECT ${keys.map((key, at) => `${key} AS ${found}_key_${at}`).join(",\n  ")},\n  min(${value}) AS ${found}_value
FROM ${this.from}\nWHERE ${this.kept} AND ${isPresent(observed.state)}${fitsType}
GROUP BY ${keys.map((_, at) => at + 1).join(", ")}\nHAVING min(${value}) = max(${value})`,
      ),
    );
    const column = this.columns[target]!;
    this.unfilled.push({ step, when: `${this.kept} AND ${isGap(column.state)} AND ${found}_value IS NULL` });
    const join = `\nLEFT JOIN ${found} ON ${keys.map((key, at) => `${key} = ${found}_key_${at}`).join(" AND ")}`;
    this.write(step, column, `${isGap(column.state)} AND ${found}_value IS NOT NULL`, `${found}_value`, PRESENT, join);
  }

  private write(step: PlacedFill, column: SteppedColumn, when: string, value: string, letter: string, join = ""): void {
    const number = step.position! + 1;
    const next = { text: `text_${number}`, state: `state_${number}`, isFilled: `filled_${number}` };
    const selected = [
      `if(${when}, ${value}, ${column.text}) AS ${next.text}`,
      `if(${when}, '${letter}', ${column.state}) AS ${next.state}`,
      `${column.isFilled ? `${column.isFilled} OR ` : ""}${when} AS ${next.isFilled}`,
    ];
    this.add(step.position!, stepName(step), selected, join);
    this.filled.add(Object.assign(column, next));
  }

  private add(position: number, title: string, selected: string[], join = ""): void {
    const name = `step_${position + 1}`;
    this.statements.push(
      `${comment(title)}\n${view(name, `SELECT *,\n${listOf(selected)}\nFROM ${this.from}${join}`)}`,
    );
    this.from = name;
  }
}
