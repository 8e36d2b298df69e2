/** A context tied to one table's columns. */
export interface Weighting {
  weights: Float64Array;
  required: Uint8Array;
}
