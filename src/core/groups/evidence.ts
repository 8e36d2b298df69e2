/** How many times some rows hit, such as lacking a cell or being dropped. */
export interface Rate {
  hits: number;
  rows: number;
}

export const rateOf = ({ hits, rows }: Rate): number => (rows > 0 ? hits / rows : 0);

function logLikelihood({ hits, rows }: Rate): number {
  const term = (count: number): number => (count > 0 ? count * Math.log(count / rows) : 0);
  return term(hits) + term(rows - hits);
}

/** How much likelier two different rates make the counts than one common rate does, as a natural logarithm. */
export const evidenceOfDifference = (inside: Rate, outside: Rate): number =>
  logLikelihood(inside) +
  logLikelihood(outside) -
  logLikelihood({ hits: inside.hits + outside.hits, rows: inside.rows + outside.rows });

/** The evidence that chance alone reaches about once in a thousand searches of this many comparisons. */
export const evidenceNeeded = (comparisons: number): number => Math.log(1000 * Math.max(1, comparisons));
