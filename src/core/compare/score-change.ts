import { shareOf, sumOf } from "../gaps/completeness.ts";
import { columnMask, countSet, type PatternTable, sumByColumn, unusable, withAbsentColumns } from "../gaps/patterns.ts";
import { bindContext, chooseContext, hasWeight, vanishedColumns } from "../recipe/contexts.ts";
import type { Recipe } from "../recipe/schema.ts";
import { scaledWeights, scorePatterns } from "../score/row-scores.ts";
import { weightOutside } from "../score/weight-sums.ts";
import type { Weighting } from "../score/weighting.ts";
import { pairColumns } from "./pair-columns.ts";
import { bothSides, type Digest, type OldAndNew, type ScoreChange } from "./types.ts";

/** Smaller parts are the noise of floating point. */
const NOTHING = 1e-13;

/**
 * What each column of `joining` adds to the sum of the rows' scores when it joins the columns of `before`. A cell pulls
 * its row towards 1 or 0 by its share of the row's weight. A row's required gaps then share the loss of what is left.
 */
function partsOf(table: PatternTable, before: Weighting, joining: Weighting): Float64Array {
  const { words, size, counts, notApplicable, columnCount } = table;
  const lost = unusable(table);
  const weights = scaledWeights(before.weights.map((weight, column) => weight + joining.weights[column]!));
  // Most recipes have no conditions and no required columns, and each pass that is skipped shortens a slider's frame.
  const applicable = notApplicable && weightOutside({ words, size, first: notApplicable, second: null }, weights);
  const start = hasWeight(before) ? scorePatterns(table, before) : undefined;
  const [earlier, own] = [before, joining].map(({ required }) =>
    required.includes(1) ? columnMask(columnCount, (at) => required[at] === 1) : undefined,
  );
  const end = own && scorePatterns(table, { weights, required: new Uint8Array(columnCount) });
  const total = sumOf(weights);
  const [perWeight, ifPresent, perRequiredGap] = [
    new Float64Array(size),
    new Float64Array(size),
    new Float64Array(size),
  ];
  for (let pattern = 0; pattern < size; pattern++) {
    if (earlier && countSet(lost, pattern, earlier) > 0) continue;
    const rowWeight = applicable?.[pattern] ?? total;
    perWeight[pattern] = rowWeight > 0 ? counts[pattern]! / rowWeight : 0;
    ifPresent[pattern] = perWeight[pattern]! * (1 - (start?.[pattern] ?? 1));
    const gaps = own ? countSet(lost, pattern, own) : 0;
    if (gaps > 0) perRequiredGap[pattern] = (counts[pattern]! * end![pattern]!) / gaps;
  }
  const [allPresent, notApplying] = [sumOf(ifPresent), sumByColumn(table, start ? notApplicable : null, ifPresent)];
  const [gaps, requiredGaps] = [
    sumByColumn(table, lost, perWeight),
    sumByColumn(table, own ? lost : null, perRequiredGap),
  ];
  return weights.map(
    (weight, column) =>
      (joining.weights[column]! > 0 ? weight * (allPresent - notApplying[column]! - gaps[column]!) : 0) -
      joining.required[column]! * requiredGaps[column]!,
  );
}

const only = ({ weights, required }: Weighting, keeps: (column: number) => boolean): Weighting => ({
  weights: weights.map((weight, column) => (keeps(column) ? weight : 0)),
  required: required.map((flag, column) => (keeps(column) ? flag : 0)),
});

/**
 * A side's score, as 1 plus a part for each column. The shared columns are scored among themselves first, so that an added
 * or removed column takes the whole of its effect, including that of thinning the others' weights.
 */
function scoreParts(
  patterns: PatternTable,
  weighting: Weighting,
  shared: ReadonlySet<number>,
): { score: number | null; parts: Float64Array } {
  const rows = sumOf(patterns.counts);
  const [none, common] = [only(weighting, () => false), only(weighting, (column) => shared.has(column))];
  const others = only(weighting, (column) => !shared.has(column));
  const extra = shared.size < patterns.columnCount ? partsOf(patterns, common, others) : undefined;
  const total = scorePatterns(patterns, weighting).reduce((sum, score, at) => sum + score * patterns.counts[at]!, 0);
  return {
    score: shareOf(total, rows),
    parts: partsOf(patterns, none, common).map((part, column) => (part + (extra?.[column] ?? 0)) / rows),
  };
}

/** Both scores and each column's part in their difference. It reads only patterns, so it can follow a slider. */
export function scoreChange(digests: OldAndNew<Digest>, recipe: Recipe, contextName?: string): ScoreChange {
  const context = chooseContext(recipe, contextName);
  // A weight that was set after the digest was made may name a column that this side lacks.
  const names = bothSides(digests, ({ columns }) => {
    const own = columns.map(({ name }) => name);
    return [...own, ...vanishedColumns(recipe, context, own)];
  });
  const pairs = pairColumns(names);
  const [old, next] = (["old", "new"] as const).map((side) => {
    const { patterns } = digests[side];
    return scoreParts(
      withAbsentColumns(patterns, names[side].length - patterns.columnCount),
      bindContext(context, names[side], recipe.read?.sourceColumn),
      new Set(pairs.map((pair) => pair[side])),
    );
  });
  const score = { old: old!.score, new: next!.score };
  if (score.old === null || score.new === null) return { score, contributions: [] };

  const newNames = new Map(pairs.map((pair) => [pair.old, names.new[pair.new]!]));
  const changes = new Map(names.new.map((name, column) => [name, next!.parts[column]!]));
  names.old.forEach((own, column) => {
    const name = newNames.get(column) ?? own;
    changes.set(name, (changes.get(name) ?? 0) - old!.parts[column]!);
  });
  const contributions = Array.from(changes, ([column, change]) => ({ column, change }))
    .filter(({ change }) => Math.abs(change) > NOTHING)
    .toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change));
  return { score, contributions };
}
