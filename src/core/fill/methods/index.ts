import type { Method } from "../data.ts";
import type { LearnedMethod } from "../method-names.ts";
import { lookup, mean, median, mode } from "./by-group.ts";
import { linear, previous } from "./in-order.ts";
import { nearest } from "./nearest.ts";

/** In the order in which they win a tie: the plainest first. */
export const METHODS: Record<LearnedMethod, Method> = {
  lookup,
  median,
  mean,
  mode,
  previous,
  linear,
  // The linear algebra is loaded on first use.
  regression: async (...args) => (await import("./regression.ts")).regression(...args),
  nearest,
};
