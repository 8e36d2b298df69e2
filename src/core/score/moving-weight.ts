import { hasBit } from "../gaps/patterns.ts";
import { freshArray } from "./array-pool.ts";
import { type Planes, weightOutside } from "./weight-sums.ts";

/** Between these counts of patterns it pays to keep sums, and they fit in memory. */
const KEPT_PATTERNS = { fewest: 10_000, most: 2_000_000 };
/** A step that drops columns scores the same patterns under other weights. */
const KEPT_WEIGHTINGS = 3;

/** Each pattern's sum without one column, and whether that column counts in it. */
interface Rest {
  column: number;
  sums: Float64Array;
  counts: Uint8Array;
}

const recentByPlane = new WeakMap<Uint32Array, { weights: Float64Array; rest: Rest | undefined }[]>();

function restWithout(planes: Planes, weights: Float64Array, column: number): Rest {
  const { words, size, first, second } = planes;
  const counts = new Uint8Array(size);
  for (let pattern = 0; pattern < size; pattern++)
    counts[pattern] = +!(hasBit(first, words, pattern, column) || hasBit(second, words, pattern, column));
  return { column, sums: weightOutside(planes, weights.with(column, 0)), counts };
}

/** Given once two calls differ in one weight alone, as they do under a slider. */
function restFor(planes: Planes, weights: Float64Array): Rest | undefined {
  const recent = recentByPlane.get(planes.first) ?? [];
  const changes = recent.map((each) => [...weights.keys()].filter((at) => weights[at] !== each.weights[at]));
  const known = recent.find(({ rest }, at) => rest && changes[at]!.every((column) => column === rest.column));
  if (known) return known.rest;
  const moved = changes.find((columns) => columns.length === 1)?.[0];
  const rest = moved === undefined ? undefined : restWithout(planes, weights, moved);
  recentByPlane.set(planes.first, [{ weights, rest }, ...recent].slice(0, KEPT_WEIGHTINGS));
  return rest;
}

const addsExactly = (weights: Float64Array): boolean =>
  weights.every(Number.isInteger) && Number.isSafeInteger(weights.reduce((sum, weight) => sum + weight, 0));

/** `weightOutside` to the last bit, in one short pass while a single whole weight moves. */
export function movingWeightOutside(planes: Planes, weights: Float64Array, newArray = freshArray): Float64Array {
  const { words, size } = planes;
  const pays = words > 1 && size >= KEPT_PATTERNS.fewest && size <= KEPT_PATTERNS.most;
  const rest = pays && addsExactly(weights) && restFor(planes, weights);
  return rest ? withWeight(rest, weights[rest.column]!, newArray(size)) : weightOutside(planes, weights, newArray);
}

function withWeight({ sums, counts }: Rest, weight: number, total: Float64Array): Float64Array {
  for (let pattern = 0; pattern < total.length; pattern++) total[pattern] = sums[pattern]! + weight * counts[pattern]!;
  return total;
}
