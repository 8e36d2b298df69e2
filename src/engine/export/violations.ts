import { columnFinder } from "../../core/names.ts";
import {
  faultLines,
  keyColumns,
  shownColumns,
  VIOLATION_NAMES,
  type ViolationLine,
  violationWriter,
} from "../../core/rules/violations.ts";
import { scan } from "../../core/table/scan.ts";
import { columnNames, isInFile } from "../../core/table/table.ts";
import { orCsv } from "../../io/output-format.ts";
import type { OutputTable } from "../../io/output-rows.ts";
import { writeOutput } from "../../io/write.ts";
import { jobOf, type QueryContext } from "../context.ts";
import { type JudgedRules, judgeRules } from "../rules/judged-rules.ts";
import type { ExportChoice, ExportResult, Request } from "../types.ts";

export const violationsTable = (rowCount: number, batches: OutputTable["batches"]): OutputTable => ({
  names: VIOLATION_NAMES,
  decimal: ".",
  isText: VIOLATION_NAMES.map((name) => name !== "row"),
  rowCount,
  batches,
});

/** A line for each row and each rule that it breaks, by row and then by rule. Rules that could not run come first. */
function violationsOf({ table, rules, results }: JudgedRules, key: readonly number[]): OutputTable {
  const faults = faultLines(rules, results);
  const broken = rules.flatMap((rule, at) => {
    const { rows, marked } = results[at]!;
    const shown = shownColumns(rule, marked);
    return rows
      ? {
          rows,
          shown,
          lineOf: violationWriter(
            rule,
            shown.map((each) => table.columns[each]!.name),
          ),
        }
      : [];
  });
  const columns = [...new Set([...key, ...broken.flatMap(({ shown }) => shown)])];
  const places = new Map(columns.map((column, at) => [column, at]));
  const rowCount = results.reduce((sum, result) => sum + result.broken, faults.length);
  return violationsTable(rowCount, async function* (job, task) {
    if (faults.length > 0) yield faults;
    if (broken.length === 0) return;
    for await (const batch of scan(table, { columns, job, task })) {
      const textsOf = (some: readonly number[], at: number): string[] =>
        some.map((column) => batch.columns[places.get(column)!]!.cell(at) ?? "");
      const lines: ViolationLine[] = [];
      for (let at = 0, row = batch.firstRow; at < batch.rowCount; at++, row++) {
        for (const { rows, shown, lineOf } of broken)
          if (rows.has(row)) lines.push(lineOf(row, textsOf(key, at), textsOf(shown, at)));
      }
      if (lines.length > 0) yield lines;
    }
  });
}

/** Writes to the request's `write`. */
export async function exportViolations(context: QueryContext, request: Request & ExportChoice): Promise<ExportResult> {
  const { recipe, format } = request;
  const judged = await judgeRules(context, request);
  const find = columnFinder(columnNames(judged.table));
  const { key, warnings } = keyColumns(recipe.key ?? [], (name) => {
    const column = find(name);
    return column !== undefined && isInFile(judged.table, column) ? column : undefined;
  });
  const list = violationsOf(judged, key);
  const [target, sink] = [orCsv(format), { write: context.write! }];
  warnings.push(...(await writeOutput(list, target, recipe.output?.escapeFormulas, sink, jobOf(context))));
  return { rows: list.rowCount, columns: list.names.length, warnings };
}
