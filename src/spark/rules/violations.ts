import type { Warning } from "../../core/errors.ts";
import { columnFinder } from "../../core/names.ts";
import type { Rule } from "../../core/rules/registry.ts";
import {
  faultLines,
  keyColumns,
  shownColumns,
  type ViolationLine,
  violationWriter,
} from "../../core/rules/violations.ts";
import { formatCount } from "../../core/wording.ts";
import { ROW_ORDER, type SqlColumn } from "../cells.ts";
import { linesOf, textOfHex } from "../job.ts";
import { comment, listOf } from "../sql.ts";
import type { StepChain } from "../steps/chain.ts";
import { anyBroken, type JudgedRule } from "./judge.ts";

/** Listed rows pass through the driver's memory, so their number is limited. */
const MOST_ROWS = 100_000;

/** The same in the rows that one task reads from one file. The high bits of an id name the task. */
export const PART = `concat_ws(' ', hex(${ROW_ORDER}.file), ${ROW_ORDER}.part, shiftright(${ROW_ORDER}.id, 33))`;

export interface Violations {
  lines: ViolationLine[];
  warnings: Warning[];
}

/** The query for the first rows that break a rule. `rowOf` gives a row's number from its `PART` and its id. */
export function violationsQuery(
  chain: StepChain,
  rules: readonly Rule[],
  judged: readonly JudgedRule[],
  keyNames: readonly string[] = [],
): { sql: string; read(output: readonly string[], rowOf: (part: string, id: bigint) => number): Violations } {
  const inFile = chain.columns.filter(({ vanished }) => !vanished);
  const find = columnFinder(inFile.map(({ name }) => name));
  const { key, warnings } = keyColumns(keyNames, (name) => inFile[find(name) ?? -1]);
  const shown = rules.map((rule, at) => shownColumns(rule, judged[at]!.marked));
  const writers = rules.map((rule, at) =>
    violationWriter(
      rule,
      shown[at]!.map(({ name }) => name),
    ),
  );
  const columns = [...new Set<SqlColumn>([...key, ...shown.flat()])];
  const fields = [
    PART,
    `${ROW_ORDER}.id`,
    ...columns.map(({ text }) => `hex(coalesce(${text}, ''))`),
    ...judged.map(({ broken }) => broken),
  ];
  return {
    sql: `${comment("The first rows that break a rule, with their cells as hexadecimal UTF-8.")}
SELECT 'violation',\n${listOf(fields)}
FROM ${chain.from} WHERE ${chain.kept} AND ${anyBroken(judged)}
ORDER BY ${ROW_ORDER} LIMIT ${MOST_ROWS + 1}`,
    read(output, rowOf) {
      const rows = linesOf(output, "violation");
      const lines = rows.slice(0, MOST_ROWS).flatMap(([part, id, ...rest]) => {
        const textsOf = (some: readonly SqlColumn[]): string[] =>
          some.map((column) => textOfHex(rest[columns.indexOf(column)]!));
        return writers.flatMap((lineOf, at) =>
          rest[columns.length + at] === "true"
            ? [lineOf(rowOf(part!, BigInt(id!)), textsOf(key), textsOf(shown[at]!))]
            : [],
        );
      });
      const message = `The violations table lists only the first ${formatCount(MOST_ROWS)} rows that break a rule. The counts are of all rows.`;
      return {
        lines: [...faultLines(rules, judged), ...lines],
        warnings: [...warnings, ...(rows.length > MOST_ROWS ? [{ code: "violations-cut", message }] : [])],
      };
    },
  };
}
