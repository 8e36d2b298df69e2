import { useFile } from "../../state/hooks.ts";

/** The sign before a column's count of distinct values: ≥ while only a part of the file is profiled, ≈ for an estimate. */
export const useDistinctSign = (place: number): string =>
  useFile(({ analysis }) => (!analysis?.isProfiled ? "≥" : analysis.profiles?.get(place)?.isEstimated ? "≈" : ""));
