import { stepColumnFinder } from "../../core/steps/step.ts";
import type { Trim } from "../../core/steps/trim.ts";
import { INVISIBLE_CHARACTERS, SPACE_CHARACTERS } from "../../core/values/white-space.ts";
import { listOf, literal } from "../sql.ts";
import type { SparkStep } from "./step.ts";

const BLANK = `[${SPACE_CHARACTERS}${INVISIBLE_CHARACTERS}]`;
// Java's `$` also matches before a last line break. The look-behind keeps a long inner run from being tried at each place.
const OUTER_BLANKS = String.raw`\A${BLANK}++|(?<!${BLANK})${BLANK}++\z`;
const INNER_SPACES = `[${SPACE_CHARACTERS}]++`;

export const trim: SparkStep<Trim> = (chain, step, view) => {
  const columns = [...new Set(step.columns?.map(stepColumnFinder(chain.names, view.title)) ?? chain.names.keys())]
    .map((column) => chain.columns[column]!)
    .filter(({ isDropped }) => !isDropped);
  // The patterns are columns, so that the script spells them once. Spark folds them away.
  const [outer, inner] = [`outer_blanks_${view.position + 1}`, `inner_spaces_${view.position + 1}`];
  const patterns = [
    `${literal(OUTER_BLANKS)} AS ${outer}`,
    ...(step.inner ? [`${literal(INNER_SPACES)} AS ${inner}`] : []),
  ];
  const from = `(SELECT *,\n${listOf(patterns)}\nFROM ${chain.from})`;
  chain.changeText({ ...view, from }, columns, (text) => {
    const trimmed = `regexp_replace(${text}, ${outer}, '')`;
    return step.inner ? `regexp_replace(${trimmed}, ${inner}, ' ')` : trimmed;
  });
};
