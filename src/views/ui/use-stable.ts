import { useMemo } from "react";

/** The same array for as long as the numbers are the same. */
export function useStable(numbers: readonly number[] = []): number[] {
  const text = JSON.stringify(numbers);
  return useMemo(() => JSON.parse(text) as number[], [text]);
}
