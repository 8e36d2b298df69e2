import type { z } from "zod";
import { conditionSchema } from "../filter/condition.ts";
import type { Judge } from "../filter/judge.ts";
import type { PatternMatcher } from "../recipe/pattern.ts";
import type { Zod } from "../steps/step.ts";
import type { ColumnCells } from "../table/scan.ts";
import type { InferredReading } from "../values/infer-reading.ts";
import type { ColumnType } from "../values/types.ts";

/** The schema of one check: its own keys, and those that every rule takes. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- The type of a rule is inferred from it.
export const ruleSchema = <Check extends string, Keys extends z.ZodRawShape>(z: Zod, check: Check, keys: Keys) =>
  z.strictObject({
    name: z.string().optional(),
    check: z.literal(check),
    ...keys,
    where: z
      .array(
        conditionSchema(z).refine(({ valid }) => valid === undefined, 'cannot use "valid", which depends on the rules'),
      )
      .optional(),
    tolerance: z.number().min(0).max(1).optional(),
    level: z.enum(["error", "warning"]).optional(),
  });

/** One read of the rule's columns. */
export interface Pass {
  /** `passing` marks the checked rows of a batch. It clears those that break the rule. */
  visit(columns: readonly ColumnCells[], firstRow: number, passing: Uint8Array): void | Promise<void>;
  /** Asked after the passes before it have ended. */
  isNeeded?: (() => boolean) | undefined;
}

export interface RuleInputs {
  rowCount: number;
  /** How to read one of the rule's columns, by its place among them. With `type`, as if the column had that type. */
  readingOf(place: number, type?: ColumnType): Promise<InferredReading>;
  /** The values of a column in another file. It throws if that file is not at hand. */
  referenceValues(file: string, key: string): Promise<readonly string[]>;
  match: PatternMatcher;
}

export interface RuleKind<R> {
  /** The columns that it reads. Undefined stands for the whole row. */
  columnsOf(rule: R): string[] | undefined;
  /** A broken rule marks the first of those columns, unless this is set. */
  marksAll?: true;
  /** It checks missing cells too. A rule on the whole row always does. */
  checksMissing?: true;
  /** A row's verdict depends on other rows. */
  readsOtherRows?: true;
  /** What the cell should be, to follow "is" or "must be": "at least 0". */
  expects(rule: R): string;
  /** A value that would pass, for the message. */
  example?(rule: R): string | undefined;
  passes(rule: R, inputs: RuleInputs): Promise<Pass[]>;
}

export const ownColumn = ({ column }: { column: string }): string[] => [column];

/** The one pass of a rule that looks at each cell alone. */
export const judging = (...judges: Judge[]): Pass[] => [
  {
    async visit([cells], firstRow, passing) {
      for (const judge of judges) await judge(cells!, firstRow, passing);
    },
  },
];

/** Such as "at least 2" or "from 2 to 5". */
export function between(low: string | number | undefined, high: string | number | undefined): string {
  if (low === undefined) return `at most ${high}`;
  return high === undefined ? `at least ${low}` : low === high ? `exactly ${low}` : `from ${low} to ${high}`;
}

/** A pass that visits each checked row. The row breaks the rule when `visitRow` returns false. */
export const eachRow = (
  visitRow: (columns: readonly ColumnCells[], row: number) => boolean | void,
  isNeeded?: () => boolean,
): Pass => ({
  isNeeded,
  visit(columns, _, passing) {
    for (let row = 0; row < passing.length; row++)
      if (passing[row] === 1 && visitRow(columns, row) === false) passing[row] = 0;
  },
});
