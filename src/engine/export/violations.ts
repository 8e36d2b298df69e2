import type { Warning } from "../../core/errors.ts";
import { columnFinder } from "../../core/names.ts";
import { ruleKindOf } from "../../core/rules/registry.ts";
import { ruleMessage, ruleName } from "../../core/rules/wording.ts";
import { scan } from "../../core/table/scan.ts";
import { columnNames, isInFile, type Table } from "../../core/table/table.ts";
import { listed, quoted } from "../../core/wording.ts";
import type { OutputCell, OutputTable } from "../../io/output-rows.ts";
import { writeOutput } from "../../io/write.ts";
import { jobOf, type QueryContext } from "../context.ts";
import { type JudgedRules, judgeRules } from "../rules/judged-rules.ts";
import type { ExportChoice, ExportResult, Request } from "../types.ts";

export const VIOLATION_NAMES = ["row", "key", "column", "value", "rule", "message"];

/** A line for each row and each rule that it breaks, by row and then by rule. Rules that could not run come first. */
function violationsTable({ table, rules, results }: JudgedRules, key: readonly number[]): OutputTable {
  const faults = rules.flatMap((rule, at): OutputCell[][] => {
    const { fault } = results[at]!;
    const column = ruleKindOf(rule).columnsOf(rule)?.join(", ");
    return fault ? [[null, null, column ?? null, null, ruleName(rule), fault.cause]] : [];
  });
  const broken = rules.flatMap((rule, at) => {
    const { rows, marked } = results[at]!;
    // A rule on the whole row has no cell to point at.
    const shown = ruleKindOf(rule).columnsOf(rule) ? marked : [];
    const column = shown.map((each) => table.columns[each]!.name).join(", ") || null;
    return rows ? { rows, shown, column, name: ruleName(rule), message: ruleMessage(rule) } : [];
  });
  const columns = [...new Set([...key, ...broken.flatMap(({ shown }) => shown)])];
  const places = new Map(columns.map((column, at) => [column, at]));
  return {
    names: VIOLATION_NAMES,
    decimal: ".",
    isText: VIOLATION_NAMES.map((name) => name !== "row"),
    rowCount: results.reduce((sum, result) => sum + result.broken, faults.length),
    async *batches(job, task) {
      if (faults.length > 0) yield faults;
      if (broken.length === 0) return;
      for await (const batch of scan(table, { columns, job, task })) {
        const textOf = (some: readonly number[], at: number): string | null =>
          some.map((column) => batch.columns[places.get(column)!]!.cell(at) ?? "").join(", ") || null;
        const lines: OutputCell[][] = [];
        for (let at = 0, row = batch.firstRow; at < batch.rowCount; at++, row++) {
          for (const { rows, shown, column, name, message } of broken)
            if (rows.has(row)) lines.push([String(row + 1), textOf(key, at), column, textOf(shown, at), name, message]);
        }
        if (lines.length > 0) yield lines;
      }
    },
  };
}

function keyColumns(table: Table, names: readonly string[]): { key: number[]; warnings: Warning[] } {
  const find = columnFinder(columnNames(table));
  const lacking = names.filter((name) => find(name) === undefined || !isInFile(table, find(name)!));
  const message = `The recipe's key names ${listed(lacking.map(quoted))}, which the file lacks.`;
  return {
    key: names.flatMap((name) => (lacking.includes(name) ? [] : find(name)!)),
    warnings: lacking.length > 0 ? [{ code: "key-absent", message }] : [],
  };
}

/** Writes to the request's `write`. */
export async function exportViolations(context: QueryContext, request: Request & ExportChoice): Promise<ExportResult> {
  const { recipe, format } = request;
  const judged = await judgeRules(context, request);
  const { key, warnings } = keyColumns(judged.table, recipe.key ?? []);
  const list = violationsTable(judged, key);
  const [target, sink] = [format === "same" ? "csv" : format, { write: context.write! }];
  warnings.push(...(await writeOutput(list, target, recipe.output?.escapeFormulas, sink, jobOf(context))));
  return { rows: list.rowCount, columns: list.names.length, warnings };
}
