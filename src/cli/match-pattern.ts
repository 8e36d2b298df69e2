import { createContext, Script } from "node:vm";
import { matchAll, PATTERN_LIMIT_MS, type PatternMatcher, slowPattern } from "../core/recipe/pattern.ts";

const script = new Script("run()");

/** The time limit of a script is the one way in which Node stops a regular expression without a thread. */
export function limitedMatcher(): PatternMatcher {
  let context: Record<string, unknown> | undefined;
  return async (...args) => {
    context ??= createContext();
    context["run"] = (): boolean[] => matchAll(...args);
    try {
      return script.runInContext(context, { timeout: PATTERN_LIMIT_MS }) as boolean[];
    } catch {
      throw slowPattern();
    }
  };
}
