import { unweighted } from "../core/gaps/completeness.ts";
import { hasWeight } from "../core/recipe/contexts.ts";
import type { Context, Step } from "../core/recipe/schema.ts";
import type { RowSet } from "../core/rows/row-set.ts";
import type { RowSelection } from "../core/rows/selection.ts";
import { rankPatterns } from "../core/score/ranking.ts";
import { columnGains } from "../core/score/row-scores.ts";
import { binOf, type Distribution, distribution, spread } from "../core/score/statistics.ts";
import { hasColumn, inherited, type Stage } from "../core/steps/stage.ts";
import { thresholdPosition } from "../core/steps/thresholds.ts";
import { countChanges } from "./change-log.ts";
import type { Run } from "./step-runner.ts";
import type { Subject } from "./subject.ts";
import type { Details, RowOrder, Summary } from "./types.ts";

const rankings = new WeakMap<Float64Array, Uint32Array>();

function rankingOf(scores: Float64Array): Uint32Array {
  if (!rankings.has(scores)) rankings.set(scores, rankPatterns(scores));
  return rankings.get(scores)!;
}

const countedSets = new WeakMap<RowSet, { rowPatterns: Stage["rowPatterns"]; counts: Float64Array }>();

function countsWithin(rows: RowSet, { patterns, rowPatterns }: Stage): Float64Array {
  if (countedSets.get(rows)?.rowPatterns !== rowPatterns) {
    const counts = new Float64Array(patterns.size);
    rows.forEach((row) => counts[rowPatterns.of(row)]!++);
    countedSets.set(rows, { rowPatterns, counts });
  }
  return countedSets.get(rows)!.counts;
}

/** A table under one context and one list of steps. It reads no rows. */
export class Evaluation {
  readonly subject: Subject;
  readonly context: Context;
  readonly source: Stage;
  /** What the row threshold judges. Its scores are the ones that rows are shown with. */
  readonly judged: Stage;
  readonly result: Stage;
  private readonly passed: Stage;

  readonly run: Run;

  constructor(subject: Subject, context: Context, steps: readonly Step[], run: Run) {
    const { stages } = run;
    this.subject = subject;
    this.context = context;
    this.run = run;
    this.source = stages[0]!;
    const position = thresholdPosition(steps, "dropRows");
    this.judged = stages[position]!;
    this.passed = steps[position]?.op === "dropRows" ? stages[position + 1]! : this.judged;
    this.result = stages.at(-1)!;
  }

  summary(): Summary {
    const { source, judged, passed, result } = this;
    const known: { scores: Float64Array; counts: Float64Array; found: Distribution }[] = [];
    const of = (scores: Float64Array, counts: Float64Array): Distribution => {
      const found =
        known.find((each) => each.scores === scores && each.counts === counts)?.found ?? distribution(scores, counts);
      known.push({ scores, counts, found });
      return found;
    };
    const score = of(source.scores, source.counts);
    const { rows, mean } = of(result.scores, result.counts);
    return {
      context: this.context.name,
      steps: this.run.effects,
      warnings: this.run.warnings,
      weighted: hasWeight(source.weighting),
      score,
      threshold: {
        histogram: of(judged.scores, judged.counts).histogram,
        passing: of(judged.scores, passed.counts).histogram,
      },
      result: {
        rows,
        // With every weighted column dropped, each row would score 1 for having nothing.
        mean: hasWeight(result.weighting) ? mean : null,
        droppedColumns: this.subject.names.flatMap((_, column) => (hasColumn(result, column) ? [] : [column])),
      },
    };
  }

  details(): Details {
    const { source, result } = this;
    return {
      spread: spread(source.scores, source.counts, rankingOf(source.scores)),
      gains: columnGains(source.patterns, source.weighting),
      result: unweighted(result.patterns, result.counts, result.columns),
      filledCells: countChanges(result),
    };
  }

  selection({ show, bin, worstFirst }: RowOrder, within?: RowSet): RowSelection {
    const { result, judged } = this;
    const [scores, judgedCounts] = [inherited(judged.scores, result), inherited(judged.counts, result)];
    const counts = (within ? countsWithin(within, result) : result.patterns.counts).map((count, pattern) => {
      const shown = show === "all" || result.counts[pattern]! > 0 === (show === "kept");
      const inBin = bin === undefined || (judgedCounts[pattern]! > 0 && binOf(scores[pattern]!) === bin);
      return shown && inBin ? count : 0;
    });
    return {
      rowPatterns: result.rowPatterns,
      within,
      counts,
      worstFirst: worstFirst ? { scores, ranking: rankingOf(scores) } : null,
    };
  }
}
