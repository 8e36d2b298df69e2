/** Gives an array of this length, with any content. */
export type NewArray = (length: number) => Float64Array;

export const freshArray: NewArray = (length) => new Float64Array(length);

/** On a wide table, the page faults of new arrays would cost each move of a slider more than its arithmetic. */
export class ArrayPool {
  private spare: Float64Array[] = [];

  /** The arrays that `work` takes are lent again once it ends, so nothing may keep them. */
  async lend<T>(work: (newArray: NewArray) => Promise<T>): Promise<T> {
    const taken: Float64Array[] = [];
    try {
      return await work((length) => {
        const at = this.spare.findIndex((array) => array.length === length);
        taken.push(at < 0 ? freshArray(length) : this.spare.splice(at, 1)[0]!);
        return taken.at(-1)!;
      });
    } finally {
      this.spare = taken;
    }
  }
}
