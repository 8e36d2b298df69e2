import { LacunaError } from "../errors.ts";

/** With Unicode classes such as `\p{L}` where the pattern allows. Compiling runs nothing, so it is never slow. */
export function compilePattern(pattern: string, flag: "g" | "" = ""): RegExp | undefined {
  for (const flags of [`${flag}u`, flag]) {
    try {
      return new RegExp(pattern, flags);
    } catch {
      continue;
    }
  }
  return undefined;
}

/**
 * Tests texts against a user's pattern where it can be stopped, and throws `slowPattern` when it had to be. With
 * `everywhere` it goes on after the first match, and so takes as long as a replacement would.
 */
export type PatternMatcher = (pattern: string, texts: string[], everywhere?: boolean) => Promise<boolean[]>;

/** For one batch of up to a few thousand values, which a sound pattern tests in milliseconds. */
export const PATTERN_LIMIT_MS = 2000;

export const slowPattern = (): LacunaError =>
  new LacunaError(
    "slow-pattern",
    `The pattern ran for more than ${PATTERN_LIMIT_MS / 1000} seconds and was stopped. A repeat inside a repeat, as in (a+)+, is the usual cause.`,
  );

export function matchAll(pattern: string, texts: string[], everywhere?: boolean): boolean[] {
  const compiled = compilePattern(pattern, everywhere ? "g" : "")!;
  return texts.map((text) => (everywhere ? text.match(compiled) !== null : compiled.test(text)));
}

export const matchInPlace: PatternMatcher = async (...args) => matchAll(...args);

export const escapedPattern = (text: string): string => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, String.raw`\$&`);
