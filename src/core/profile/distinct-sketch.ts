const POWERS_OF_HALF = Float64Array.from({ length: 34 }, (_, power) => 2 ** -power);

/** Estimates a count of distinct values in fixed memory (HyperLogLog), to within about 104% / √(2^bits). */
export class DistinctSketch {
  private readonly ranks: Uint8Array;

  constructor(bits: number) {
    this.ranks = new Uint8Array(1 << bits);
  }

  add(high: number, low: number): void {
    const register = low & (this.ranks.length - 1);
    const rank = Math.clz32(high) + 1;
    if (rank > this.ranks[register]!) this.ranks[register] = rank;
  }

  estimate(): number {
    const size = this.ranks.length;
    let [unused, sum] = [0, 0];
    for (const rank of this.ranks) {
      unused += Number(rank === 0);
      sum += POWERS_OF_HALF[rank]!;
    }
    const raw = ((0.7213 / (1 + 1.079 / size)) * size * size) / sum;
    return raw < 2.5 * size && unused > 0 ? size * Math.log(size / unused) : raw;
  }
}
