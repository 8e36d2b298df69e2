import type { z } from "zod";
import type { Zod } from "../../steps/step.ts";
import { valueReader } from "../../table/read-values.ts";
import type { ColumnCells } from "../../table/scan.ts";
import { exactValue } from "../../values/number.ts";
import { isOrdered } from "../../values/reading.ts";
import { DAY_MS } from "../../values/time-units.ts";
import { trimBlanks } from "../../values/white-space.ts";
import { eachRow, type RuleInputs, type RuleKind, ruleSchema } from "../rule.ts";

type Value = number | bigint | string;

export const COMPARISONS = {
  "<": { words: "less than", holds: (a: Value, b: Value): boolean => a < b },
  "<=": { words: "at most", holds: (a: Value, b: Value): boolean => a <= b },
  "=": { words: "equal to", holds: (a: Value, b: Value): boolean => a === b },
  "!=": { words: "different from", holds: (a: Value, b: Value): boolean => a !== b },
  ">=": { words: "at least", holds: (a: Value, b: Value): boolean => a >= b },
  ">": { words: "more than", holds: (a: Value, b: Value): boolean => a > b },
};

const isDay = (cells: ColumnCells, row: number, time: number): boolean =>
  time % DAY_MS === 0 && !cells.text(row).includes(":");

/** What to read both columns as, and whether one of them has that type. */
export async function comparedTypes(
  readingOf: RuleInputs["readingOf"],
): Promise<{ tried: ("number" | "date")[]; isKnown: boolean }> {
  const known = [(await readingOf(0)).type, (await readingOf(1)).type].find(isOrdered);
  // Two text columns may still hold mostly numbers or dates, so each is tried before the texts are compared.
  return { tried: known ? [known === "date" ? known : "number"] : ["number", "date"], isKnown: known !== undefined };
}

const schema = (z: Zod) =>
  ruleSchema(z, "compare", { column: z.string(), is: z.enum(["<", "<=", "=", "!=", ">=", ">"]), other: z.string() });
type CompareRule = z.infer<ReturnType<typeof schema>>;

export const compare: RuleKind<CompareRule> & { schema: typeof schema } = {
  schema,
  columnsOf: ({ column, other }) => [column, other],
  expects: ({ is, other }) => `${COMPARISONS[is].words} the value in ${other}`,
  async passes({ is }, { readingOf }) {
    const { tried, isKnown } = await comparedTypes(readingOf);
    const readers = await Promise.all(
      tried.map(async (type) => ({
        type,
        read: [valueReader(await readingOf(0, type)), valueReader(await readingOf(1, type))],
      })),
    );
    const { holds } = COMPARISONS[is];
    const passes = (own: ColumnCells, other: ColumnCells, row: number): boolean => {
      for (const { type, read } of readers) {
        const [a, b] = [read[0]!(own, row), read[1]!(other, row)];
        if (a === undefined || b === undefined) continue;
        // Long identifiers that differ in their last digits round to the same double.
        if (a === b && Math.abs(a) > Number.MAX_SAFE_INTEGER)
          return holds(exactValue(trimBlanks(own.text(row)), a), exactValue(trimBlanks(other.text(row)), b));
        // A date without a time is the whole day, so it is equal to any time on that day.
        const isSameDay = type === "date" && a !== b && Math.floor(a / DAY_MS) === Math.floor(b / DAY_MS);
        return isSameDay && (isDay(own, row, a) || isDay(other, row, b)) ? holds(0, 0) : holds(a, b);
      }
      return (!isKnown || is === "=" || is === "!=") && holds(trimBlanks(own.text(row)), trimBlanks(other.text(row)));
    };
    return [eachRow(([own, other], row) => passes(own!, other!, row))];
  },
};
