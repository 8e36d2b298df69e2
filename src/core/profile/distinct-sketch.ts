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
    const unused = this.ranks.reduce((count, rank) => count + Number(rank === 0), 0);
    const raw = ((0.7213 / (1 + 1.079 / size)) * size * size) / this.ranks.reduce((sum, rank) => sum + 2 ** -rank, 0);
    return raw < 2.5 * size && unused > 0 ? size * Math.log(size / unused) : raw;
  }
}
