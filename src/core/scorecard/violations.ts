import { LacunaError } from "../errors.ts";
import type { Job } from "../job.ts";
import type { PatternMatcher } from "../recipe/pattern.ts";
import { RowSet } from "../rows/row-set.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { readLimit } from "../values/limit.ts";
import { valueOf, type ValueReading } from "../values/reading.ts";
import { shortened } from "../wording.ts";
import { NATIVE_TYPES, spellingReader } from "./spelling.ts";
import type { Standard } from "./standards.ts";

const MOST_EXAMPLES = 5;
const MOST_REMEMBERED = 5000;

/** The present cells of one column that break its standard. */
export interface Violations {
  count: number;
  rows: RowSet | null;
  examples: string[];
  /** Why the column could not be judged. */
  fault?: string;
}

export interface ColumnCheck {
  column: number;
  standard: Standard;
  reading: ValueReading;
}

/** All of a standard but its pattern, as a test of trimmed text. */
function plainTest({ standard, reading }: ColumnCheck): (text: string) => boolean {
  const { type, spelling, allowed, min, max, minLength = 0, maxLength = Infinity } = standard;
  const [low, high] = [min === undefined ? -Infinity : readLimit(min)!, max === undefined ? Infinity : readLimit(max)!];
  const hasLimits = min !== undefined || max !== undefined;
  const isDateLimit = [min, max].some((limit) => /^\d{4}-/.test(String(limit)));
  const read: ValueReading = type ? reading : { ...reading, type: isDateLimit ? "date" : "number" };
  const texts = new Set(allowed?.map((value) => String(value).trim()));
  const values = new Set(allowed?.flatMap((value) => (typeof value === "string" ? [] : [Number(value)])));
  const hasLength = minLength > 0 || maxLength < Infinity;
  const readSpelled = spelling && spellingReader(spelling);
  return (text) => {
    if (hasLength && ([...text].length < minLength || [...text].length > maxLength)) return false;
    const value = readSpelled
      ? readSpelled(text)
      : type || hasLimits || values.size > 0
        ? valueOf(text, read)
        : undefined;
    if ((type || readSpelled) && value === undefined) return false;
    if (hasLimits && !(value! >= low && value! <= high)) return false;
    return !allowed || texts.has(text) || values.has(value!);
  };
}

class ColumnChecker {
  private readonly violations: Violations;
  private readonly pattern: string | undefined;
  private readonly test: (text: string) => boolean;
  private readonly rowCount: number;
  private readonly verdicts = new Map<string, boolean>();

  constructor(check: ColumnCheck, rowCount: number, violations: Violations) {
    this.violations = violations;
    this.pattern = check.standard.pattern;
    this.test = plainTest(check);
    this.rowCount = rowCount;
  }

  async check(texts: readonly string[], rows: readonly number[], match: PatternMatcher): Promise<void> {
    const { verdicts, pattern, violations } = this;
    if (verdicts.size > MOST_REMEMBERED) verdicts.clear();
    const toMatch: string[] = [];
    for (const text of texts) {
      if (verdicts.has(text)) continue;
      const passes = this.test(text);
      verdicts.set(text, passes);
      if (passes && pattern !== undefined) toMatch.push(text);
    }
    if (toMatch.length > 0)
      (await match(pattern!, toMatch)).forEach((passes, at) => passes || verdicts.set(toMatch[at]!, false));
    texts.forEach((text, at) => {
      if (verdicts.get(text)) return;
      violations.count++;
      (violations.rows ??= new RowSet(this.rowCount)).add(rows[at]!);
      if (violations.examples.length < MOST_EXAMPLES)
        violations.examples = [...new Set([...violations.examples, shortened(text, 80)])];
    });
  }
}

/** Judges these columns in one pass. A slow pattern costs only its own column's verdict. */
export async function findViolations(
  table: Table,
  checks: readonly ColumnCheck[],
  match: PatternMatcher,
  job: Job,
): Promise<Violations[]> {
  if (checks.length === 0) return [];
  const task = "Checking standards";
  const columns = checks.map((check) => {
    const violations: Violations = { count: 0, rows: null, examples: [] };
    const { spelling, ...unspelled } = check.standard;
    const nativeType = spelling && NATIVE_TYPES[spelling.type];
    const native: ColumnCheck = { ...check, standard: unspelled, reading: { ...check.reading, decimal: "." } };
    const checkers = (nativeType ? [check, native] : [check]).map(
      (each) => new ColumnChecker(each, table.rowCount, violations),
    );
    return { violations, nativeType, checkers };
  });
  for await (const batch of scan(table, { columns: checks.map(({ column }) => column), job, task })) {
    for (const [at, { violations, nativeType, checkers }] of columns.entries()) {
      const cells = batch.columns[at]!;
      for (const checker of checkers) {
        if (violations.fault) break;
        const takesNative = checker !== checkers[0];
        const [texts, rows]: [string[], number[]] = [[], []];
        for (let row = 0; row < batch.rowCount; row++) {
          if (!cells.hasValue(row) || (nativeType && (cells.typeOf(row) === nativeType) !== takesNative)) continue;
          texts.push(cells.text(row).trim());
          rows.push(batch.firstRow + row);
        }
        await checker.check(texts, rows, match).catch((error: unknown) => {
          if (!(error instanceof LacunaError && error.code === "slow-pattern")) throw error;
          Object.assign(violations, { count: 0, rows: null, examples: [], fault: error.message });
        });
      }
      await job.checkpoint({ task, done: batch.firstRow / table.rowCount });
    }
    if (columns.every(({ violations }) => violations.fault)) break;
  }
  return columns.map(({ violations }) => violations);
}
