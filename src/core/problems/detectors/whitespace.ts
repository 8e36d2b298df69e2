import { trimBlanks } from "../../values/white-space.ts";
import { quoted } from "../../wording.ts";
import { type ColumnValues, shareWhere, tidied } from "../column-values.ts";
import type { Suspicion } from "../problem.ts";
import { cellsOf, excerpts, fixBy } from "../wording.ts";

/** White space that nearly every value has is how the column is written. */
const HABIT = 0.9;
/** Numbers and fixed-width text are padded to line up, which shows in this share of their cells or more. */
const ALIGNED = 0.2;
/** In prose, two spaces or a line break may be meant. */
const LONGEST_NAME = 80;

export function strayWhitespace({ name, saved, profile }: ColumnValues): Suspicion[] {
  const isPadded = saved.length > 1 && shareWhere(saved, (text) => text.length === saved[0]!.value.length) === 1;
  const hasOuter = shareWhere(saved, (text) => trimBlanks(text) !== text);
  if (hasOuter >= HABIT || ((isPadded || profile.reading.type !== "text") && hasOuter > ALIGNED)) return [];
  const isProse = saved.some(({ value }) => value.length > LONGEST_NAME || /[\r\n\t]/.test(trimBlanks(value)));
  const hasInner = shareWhere(saved, (text) => tidied(text) !== trimBlanks(text));
  const inner = !isProse && hasInner > 0 && hasInner < shareWhere(saved, (text) => /\s/.test(trimBlanks(text))) / 2;
  const tidy = inner ? tidied : trimBlanks;
  return [
    {
      confidence: "likely",
      judge: (text) => (tidy(text) === text ? undefined : { suggestion: tidy(text) }),
      explain: (cells, examples) => ({
        message: `${cellsOf(cells, name, "has", "have")} stray white space, such as ${quoted(excerpts(examples[0]!)[0])}.`,
        fix: fixBy({ op: "trim", columns: [name], ...(inner && { inner }) }),
        rule: {
          check: "pattern",
          column: name,
          pattern: String.raw`^\S(?:[\s\S]*\S)?$`,
          name: `${name} has no outer spaces`,
        },
      }),
    },
  ];
}
