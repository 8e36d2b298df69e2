import type { ProblemKind } from "./kinds.ts";

/** What to call the problems of a kind, and what to say of one cell that has it. */
export const KIND_LABELS: Record<ProblemKind, { title: string; ofCell: string }> = {
  "disguised-gap": { title: "Disguised gaps", ofCell: "may stand for a missing value" },
  whitespace: { title: "Stray white space", ofCell: "has stray white space" },
  spelling: { title: "Misspellings", ofCell: "may be misspelled" },
  conflict: { title: "Conflicts", ofCell: "disagrees with related rows" },
  "wrong-type": { title: "Values of the wrong type", ofCell: "is not of its column's type" },
  "odd-format": { title: "Odd formats", ofCell: "is not in its column's format" },
  "mixed-format": { title: "Mixed formats", ofCell: "is written another way than others" },
  outlier: { title: "Outliers", ofCell: "lies far from all other values" },
  "damaged-text": { title: "Damaged text", ofCell: "looks damaged" },
  duplicate: { title: "Repeats", ofCell: "repeats an earlier row's value" },
};
