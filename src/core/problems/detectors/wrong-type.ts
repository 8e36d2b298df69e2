import { valueOf } from "../../values/reading.ts";
import { TYPE_AGREEMENT } from "../../values/types.ts";
import { quoted } from "../../wording.ts";
import { type ColumnValues, shareWhere, tidied } from "../column-values.ts";
import type { Suspicion } from "../problem.ts";
import { cellsOf, replacing, suchAs } from "../wording.ts";

const NOUNS = { integer: "a number", number: "a number", date: "a date", boolean: "true or false" };
const LEAST_VALUES = 10;

/** Clearing a cell loses what it said, so this is never likely. */
export function wrongType({ name, profile, values, total }: ColumnValues): Suspicion[] {
  const { type } = profile.reading;
  if (type === "text" || profile.misfits === 0 || total < LEAST_VALUES) return [];
  const fits = (text: string): boolean => valueOf(text, profile.reading) !== undefined;
  const isNumber = (text: string): boolean =>
    valueOf(tidied(text), { ...profile.reading, type: "number" }) !== undefined;
  if (shareWhere(values, fits) < TYPE_AGREEMENT) return [];
  // "2 GB" and "25/03/2024" are a number and a date, only not as this column writes them.
  const model = ` like ${quoted(values.find(({ value }) => fits(value))!.value)}`;
  return [
    {
      confidence: "possible",
      judge: (text) => (fits(tidied(text)) ? undefined : { suggestion: null }),
      explain: (cells, examples) => ({
        message: `${cellsOf(cells, name, "is", "are")} not ${type === "integer" && examples.some(({ value }) => isNumber(value)) ? "a whole number" : NOUNS[type]}${type !== "boolean" && examples.some(({ value }) => /\d/.test(value)) ? model : ""}, such as ${suchAs(examples)}.`,
        fix: replacing(name, examples),
        rule: { check: "type", column: name, type },
      }),
    },
  ];
}
