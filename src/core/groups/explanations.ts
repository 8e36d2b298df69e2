import { columnGaps } from "../gaps/completeness.ts";
import { projectPlane } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import type { PatternIndex } from "../table/table.ts";
import { evidenceNeeded, evidenceOfDifference, type Rate, rateOf } from "./evidence.ts";
import type { Grouping } from "./grouping.ts";

/** One word of bits holds the columns that are explained: those with the most gaps. */
const MOST_EXPLAINED = 32;
const MOST_GROUPS_NAMED = 3;
const FEWEST_GAPS = 8;
/** A strong explanation holds this share of the gaps, at this many times the rate of the other rows. */
const LEAST_SHARE = 0.5;
const LEAST_LIFT = 4;

/** Most of a column's gaps are in a few groups of another. */
export interface Explanation {
  column: number;
  by: number;
  byDay: boolean;
  values: string[];
  /** The gaps and applicable rows in those groups, and in all other rows. */
  inside: Rate;
  outside: Rate;
  evidence: number;
}

/** For each group and each bit, the rows whose pattern has that bit. */
async function countBits(
  grouping: Grouping,
  index: PatternIndex,
  masks: Uint32Array,
  pause: () => Promise<void>,
): Promise<Float64Array> {
  const counts = new Float64Array(grouping.values.length * MOST_EXPLAINED);
  for (const [chunk, groups] of grouping.ids.chunks.entries()) {
    const patterns = index.rowPatterns.chunks[chunk]!;
    for (let row = 0; row < groups.length; row++) {
      for (let bits = masks[patterns[row]!]! | 0; bits !== 0; bits &= bits - 1)
        counts[groups[row]! * MOST_EXPLAINED + 31 - Math.clz32(bits & -bits)]!++;
    }
    await pause();
  }
  return counts;
}

/** The few groups that stand out most, if they stand out strongly. Rows without a value are never one of them. */
function strongest(
  rates: readonly Rate[],
  values: Grouping["values"],
  comparisons: number,
): Pick<Explanation, "values" | "inside" | "outside" | "evidence"> | undefined {
  const all = rates.reduce((sum, { hits, rows }) => ({ hits: sum.hits + hits, rows: sum.rows + rows }));
  const rest = (inside: Rate): Rate => ({ hits: all.hits - inside.hits, rows: all.rows - inside.rows });
  const ranked = rates
    .flatMap((rate, id) =>
      values[id] !== null && rateOf(rate) > rateOf(all)
        ? [{ rate, value: values[id]!, own: evidenceOfDifference(rate, rest(rate)) }]
        : [],
    )
    .toSorted((a, b) => b.own - a.own)
    .slice(0, MOST_GROUPS_NAMED);
  let best: ReturnType<typeof strongest>;
  let inside = { hits: 0, rows: 0 };
  for (const [at, { rate }] of ranked.entries()) {
    inside = { hits: inside.hits + rate.hits, rows: inside.rows + rate.rows };
    const outside = rest(inside);
    // Each further group is picked from all of them, which chance is that much better at.
    const evidence = evidenceOfDifference(inside, outside) - (at + 1) * Math.log(values.length);
    const isStrong =
      inside.hits >= LEAST_SHARE * all.hits &&
      rateOf(inside) >= LEAST_LIFT * rateOf(outside) &&
      evidence > evidenceNeeded(comparisons);
    const isNarrow = inside.rows <= outside.rows || rateOf(inside) > 0.9;
    if (isStrong && isNarrow && evidence > (best?.evidence ?? 0))
      best = { values: ranked.slice(0, at + 1).map(({ value }) => value), inside, outside, evidence };
  }
  return best;
}

/** For each column whose gaps have one, its best explanation. Those that cover the most gaps come first. */
export async function findExplanations(
  index: PatternIndex,
  groupings: readonly Grouping[],
  job: Job,
): Promise<Explanation[]> {
  const { patterns } = index;
  const explained = columnGaps(patterns, patterns.counts)
    .flatMap(({ missing, completeness }, column) =>
      missing >= FEWEST_GAPS && completeness! > 0 ? [{ column, missing }] : [],
    )
    .toSorted((a, b) => b.missing - a.missing)
    .slice(0, MOST_EXPLAINED)
    .map(({ column }) => column);
  if (explained.length === 0) return [];
  const missingMasks = projectPlane(patterns, patterns.missing, explained);
  const excusedMasks = patterns.notApplicable && projectPlane(patterns, patterns.notApplicable, explained);
  const best = new Map<number, Explanation>();
  for (const [done, grouping] of groupings.entries()) {
    const pause = (): Promise<void> => job.checkpoint({ task: "Looking for causes", done: done / groupings.length });
    const missing = await countBits(grouping, index, missingMasks, pause);
    const excused = excusedMasks && (await countBits(grouping, index, excusedMasks, pause));
    for (const [bit, column] of explained.entries()) {
      if (column === grouping.column) continue;
      const rates = grouping.sizes.map((size, id) => ({
        hits: missing[id * MOST_EXPLAINED + bit]!,
        rows: size - (excused?.[id * MOST_EXPLAINED + bit] ?? 0),
      }));
      const found = strongest(rates, grouping.values, groupings.length * explained.length);
      if (found && found.evidence > (best.get(column)?.evidence ?? 0) + 1e-6)
        best.set(column, { column, by: grouping.column, byDay: grouping.byDay, ...found });
    }
  }
  return [...best.values()].toSorted((a, b) => b.inside.hits - a.inside.hits);
}
