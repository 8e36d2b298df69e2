const ascending = (values) => values.toSorted((a, b) => a - b);

export function median(values) {
  const sorted = ascending(values);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** By nearest rank: the smallest value that at least `percent` of the values do not exceed. */
export function percentile(values, percent) {
  return ascending(values)[Math.ceil((values.length * percent) / 100) - 1];
}
