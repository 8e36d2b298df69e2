import { type Bias, findBias } from "../core/groups/bias.ts";
import type { Explanation } from "../core/groups/explanations.ts";
import { type GroupScore, groupScores } from "../core/groups/group-scores.ts";
import type { Profiles } from "../core/profile/profile.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import {
  type Combination,
  combinationsAmong,
  commonestCombinations,
  gappyColumns,
} from "../core/structure/combinations.ts";
import { type Correlation, correlations } from "../core/structure/correlations.ts";
import { type GapMatrix, gapMatrix } from "../core/structure/matrix.ts";
import { type Randomness, testRandomness } from "../core/structure/randomness.ts";
import type { Analysis } from "./analysis.ts";
import type { Evaluation } from "./evaluation.ts";

const MOST_BIASES = 3;

/** Which of the columns with the most gaps go missing together. */
export interface GapSets {
  columns: { column: number; missing: number }[];
  /** All columns that have gaps, and all combinations among `columns`. */
  gappyColumns: number;
  totalCombinations: number;
  combinations: Combination[];
}

/** Where the gaps are and why, for one recipe. All of it describes the file as it is, before any step. */
export class Insights {
  private readonly analysis: Analysis;
  private readonly evaluation: Evaluation;
  private readonly recipe: Recipe;

  constructor(analysis: Analysis, evaluation: Evaluation, recipe: Recipe) {
    this.analysis = analysis;
    this.evaluation = evaluation;
    this.recipe = recipe;
  }

  profiles(onInterim?: (profiles: Profiles) => void): Promise<Profiles> {
    return this.analysis.profiles(this.recipe, onInterim);
  }

  explanations(): Promise<Explanation[]> {
    return this.analysis.explanations(this.recipe);
  }

  /** The `most` worst groups. */
  async groups(column: number, byDay: boolean, most = Infinity): Promise<{ groups: GroupScore[]; total: number }> {
    const groups = groupScores(await this.analysis.grouping(column, byDay), this.evaluation.source);
    return { groups: groups.slice(0, most), total: groups.length };
  }

  /** The groups that the steps remove a lopsided share of. */
  async biases(): Promise<Bias[]> {
    const { result } = this.evaluation;
    if (!result.counts.includes(0)) return [];
    const groupings = await this.analysis.categories(this.recipe);
    const comparisons = groupings.reduce((sum, { values }) => sum + values.length, 0);
    const biases = groupings
      .flatMap((grouping) => findBias(grouping, result, comparisons) ?? [])
      .toSorted((a, b) => b.evidence - a.evidence);
    return biases.slice(0, MOST_BIASES);
  }

  gapSets(mostColumns: number, mostCombinations: number): GapSets {
    const { patterns } = this.evaluation.subject.index;
    const gappy = gappyColumns(patterns);
    const columns = gappy.slice(0, mostColumns);
    const combinations = combinationsAmong(
      patterns,
      columns.map(({ column }) => column),
    );
    return {
      columns,
      gappyColumns: gappy.length,
      totalCombinations: combinations.length,
      combinations: combinations.slice(0, mostCombinations),
    };
  }

  combinations(most: number): ReturnType<typeof commonestCombinations> {
    return commonestCombinations(this.evaluation.subject.index.patterns, most);
  }

  correlations(): Promise<{ pairs: Correlation[]; varying: number }> {
    return this.analysis.once("correlations", null, (job) => correlations(this.analysis.table.index.patterns, job));
  }

  matrix(): Promise<GapMatrix> {
    return this.analysis.once("matrix", null, (job) => gapMatrix(this.analysis.table.index, job));
  }

  async randomness(): Promise<Randomness | null> {
    const profiles = await this.profiles();
    const readings = [...profiles.values()].map(({ reading }) => reading);
    return this.analysis.once("randomness", readings, (job) => testRandomness(this.analysis.table, profiles, job));
  }
}
