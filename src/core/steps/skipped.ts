import { shortened } from "../wording.ts";
import type { Skipped } from "./step.ts";

const [MOST_EXAMPLES, LONGEST_EXAMPLE] = [10, 120];

export const noneSkipped = (): Skipped => ({ count: 0, examples: [] });

export function addSkipped(skipped: Skipped, text: string): void {
  const example = shortened(text, LONGEST_EXAMPLE);
  skipped.count++;
  if (skipped.examples.length < MOST_EXAMPLES && !skipped.examples.includes(example)) skipped.examples.push(example);
}
