import { sumBy } from "../../core/collections.ts";
import type { TablePart } from "../../core/combine/line-up.ts";
import { sumOf } from "../../core/gaps/completeness.ts";
import {
  type AssessedColumn,
  type Assessment,
  type Finding,
  largestFindings,
  MOST_RUNS,
} from "../../core/report/assessment.ts";
import { firstRowsLacking, gainOfFilling, gapPrints } from "../../core/report/gaps.ts";
import { addRow, type RowRanges } from "../../core/report/row-ranges.ts";
import { plainRuleName } from "../../core/report/wording.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import { ruleKindOf } from "../../core/rules/registry.ts";
import { rowsBreakingAny } from "../../core/rules/result.ts";
import type { ScoredTable } from "../../core/score/scored-table.ts";
import { hasRows, keepsRow } from "../../core/table/table.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import type { JudgedRules } from "../rules/judged-rules.ts";
import type { Request } from "../types.ts";
import { examplesIn } from "./compliance.ts";
import { rankedProblems } from "./problems.ts";

interface Evidence {
  scored: ScoredTable;
  /** The scored columns, by their places in the table. */
  columns: ReadonlyMap<number, AssessedColumn>;
  /** The files of a table that has several. */
  parts: readonly TablePart[];
  judged: JudgedRules | undefined;
  withValues: boolean | undefined;
}

/** A finding whose costly parts wait until it is known to be among the largest. */
type Candidate = Finding & { complete(): Promise<Partial<Finding>> };

function firstOf(rows: RowSet): RowRanges {
  const ranges: RowRanges = [];
  rows.forEach((row) => addRow(ranges, row));
  return ranges.slice(0, MOST_RUNS);
}

/** Whoever fixes a file needs that file's own row numbers. */
function inFirstFile(finding: Finding, parts: readonly TablePart[]): Finding {
  const { firstRows = [] } = finding;
  const part = firstRows[0] && parts.find(({ firstRow, rows }) => firstRows[0]![0] <= firstRow + rows);
  if (!part) return finding;
  const own = firstRows
    .map(([first, last]): RowRanges[number] => [first - part.firstRow, Math.min(last - part.firstRow, part.rows)])
    .filter(([first]) => first <= part.rows);
  return { ...finding, file: part.name, firstRows: own };
}

function lackedBy(parts: readonly TablePart[], places: readonly number[]): Pick<Finding, "lackedBy"> {
  const lacking = parts.filter(({ headers }) => places.every((place) => headers[place] === null));
  return lacking.length > 0 ? { lackedBy: lacking.map(({ name }) => name) } : {};
}

/** Gaps, broken rules and likely problems, in the columns that count. */
export async function findingsOf(
  context: QueryContext,
  request: Request,
  { scored, columns, parts, judged, withValues }: Evidence,
): Promise<Pick<Assessment, "findings" | "findingCount" | "suspected" | "warnings">> {
  const { table } = scored;
  const [allRows, allWeight] = [sumOf(table.keptCounts), sumBy([...columns.values()], ({ weight }) => weight)];
  const job = backgroundJobOf(context);
  const found: Candidate[] = [];

  /** A gap or an invalid value in a required column costs the whole row. No columns stand for all of them. */
  function add(kind: Finding["kind"], places: number[], rows: number, complete: Candidate["complete"]): boolean {
    const own = places.flatMap((place) => columns.get(place) ?? []);
    const isWhole = places.length === 0 || own.some(({ required }) => required);
    const size = rows * (isWhole ? 1 : sumBy(own, ({ weight }) => weight) / allWeight);
    if (size > 0)
      found.push({ kind, columns: own.map(({ name }) => name), rows, share: rows / allRows, size, complete });
    return size > 0;
  }

  const prints = gapPrints(table);
  const together = new Map<string, number[]>();
  for (const [place, { weight, required, missing, invalid }] of columns) {
    if (weight === 0 && !required) continue;
    const key = [prints[place], missing, table.columns[place]!.origin === "expected"].join();
    together.set(key, [...(together.get(key) ?? []), place]);
    if (!judged) add("invalid", [place], invalid, async () => ({}));
  }
  for (const places of together.values()) {
    const first = places[0]!;
    add(
      table.columns[first]!.origin === "expected" ? "absent" : "missing",
      places,
      columns.get(first)!.missing,
      async () => ({
        gain: gainOfFilling(scored, places),
        ...lackedBy(parts, places),
        ...(hasRows(table) && { firstRows: await firstRowsLacking(table, first, job) }),
      }),
    );
  }

  let suspected = 0;
  const problems = judged && allRows > 0 ? await rankedProblems(context, request) : undefined;
  judged?.results.forEach(({ rows, broken, marked }, at) => {
    const rule = judged.rules[at]!;
    // What a `present` rule finds is among the gaps already.
    if (!rows || rule.check === "present") return;
    const isOfCells = ruleKindOf(rule).columnsOf(rule) !== undefined;
    add("rule", isOfCells ? marked : [], broken, async () => ({
      rule: plainRuleName(rule),
      firstRows: firstOf(rows),
      examples: withValues && isOfCells ? await examplesIn(judged.table, marked[0]!, rows) : undefined,
    }));
  });
  for (const { problem, place, rows: all } of problems?.found ?? []) {
    if (problem.confidence !== "likely") continue;
    const caught = rowsBreakingAny(
      judged!.results.filter(({ marked }, at) =>
        place === null ? judged!.rules[at]!.check === "unique" : marked.includes(place),
      ),
    );
    const rows = new RowSet(table.rowCount);
    let count = 0;
    all.forEach((row) => {
      if (!keepsRow(table, row) || caught?.has(row)) return;
      rows.add(row);
      count++;
    });
    const isAdded = add(problem.kind, place === null ? [] : [place], count, async () => ({
      firstRows: firstOf(rows),
      examples: withValues && place !== null ? await examplesIn(judged!.table, place, rows) : undefined,
    }));
    if (isAdded) suspected += count;
  }

  const findings: Finding[] = [];
  for (const { complete, ...finding } of largestFindings(found)) {
    await job.checkpoint({ task: "Making the report", done: findings.length / found.length });
    findings.push(inFirstFile({ ...finding, ...(await complete()) }, parts));
  }
  return { findings, findingCount: found.length, suspected, warnings: problems?.warnings ?? [] };
}
