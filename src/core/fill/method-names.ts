export const FILL_METHODS = [
  "constant",
  "mean",
  "median",
  "mode",
  "lookup",
  "previous",
  "linear",
  "nearest",
  "regression",
  "auto",
] as const;
export type FillMethod = (typeof FILL_METHODS)[number];

/** The methods that work a value out from the data. */
export type LearnedMethod = Exclude<FillMethod, "constant" | "auto">;

export type FillOption = "value" | "by" | "orderBy" | "k" | "match";

/** The options of a fill step that each method takes. */
export const OPTIONS_OF: Record<FillMethod, readonly FillOption[]> = {
  constant: ["value"],
  mean: ["by"],
  median: ["by"],
  mode: ["by"],
  lookup: ["by"],
  previous: ["by", "orderBy"],
  linear: ["by", "orderBy"],
  nearest: ["k"],
  regression: ["match"],
  auto: ["by", "orderBy", "k", "match"],
};

export const needsNumbers = (method: FillMethod): boolean =>
  method === "mean" || method === "median" || method === "linear";

export const isModelled = (method: FillMethod): boolean => method === "nearest" || method === "regression";
