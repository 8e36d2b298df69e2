export const PROBLEM_KINDS = [
  "disguised-gap",
  "whitespace",
  "spelling",
  "conflict",
  "wrong-type",
  "odd-format",
  "mixed-format",
  "outlier",
  "damaged-text",
  "duplicate",
] as const;

export type ProblemKind = (typeof PROBLEM_KINDS)[number];
