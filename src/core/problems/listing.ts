import { RowSet } from "../rows/row-set.ts";
import type { ColumnValues } from "./column-values.ts";
import type { ProblemKind } from "./kinds.ts";
import type { Example, FoundProblem, Suspicion, Verdict } from "./problem.ts";

const [MOST_VALUES, MOST_EXAMPLES] = [5000, 5];

/** Collects the cells of one suspicion. */
export class Listing {
  private cells = 0;
  private rows: RowSet | undefined;
  private readonly values = new Map<string, Example>();
  readonly kind: ProblemKind;
  private readonly rowCount: number;
  readonly suspicion: Suspicion;

  constructor(kind: ProblemKind, suspicion: Suspicion, rowCount: number) {
    [this.kind, this.suspicion, this.rowCount] = [kind, suspicion, rowCount];
  }

  add(row: number, value: string, { suggestion }: Verdict): void {
    this.cells++;
    (this.rows ??= new RowSet(this.rowCount)).add(row);
    const key = "rows" in this.suspicion ? `${value}\0${suggestion}` : value;
    const known = this.values.get(key);
    if (known) known.count++;
    else if (this.values.size < MOST_VALUES) this.values.set(key, { value, count: 1, suggestion });
  }

  /** Nothing if it has no cells. */
  problemOf({ name, place }: ColumnValues): FoundProblem[] {
    const { cells, rows, kind, suspicion } = this;
    if (!rows) return [];
    const values = [...this.values.values()].toSorted((a, b) => b.count - a.count);
    const { message, ...remedies } = suspicion.explain(cells, values);
    const examples = values.slice(0, MOST_EXAMPLES);
    const problem = { kind, column: name, cells, confidence: suspicion.confidence, message, examples, ...remedies };
    const suggestionOf: FoundProblem["suggestionOf"] = (row, text) =>
      ("rows" in suspicion ? suspicion.rows.get(row) : suspicion.judge(text))?.suggestion;
    return [{ problem, place, rows, values, suggestionOf }];
  }
}

/** The first listing that takes a value whatever its row, as its place among them. */
export interface Claim {
  at: number;
  verdict: Verdict;
}

export function claimOf(listings: readonly Listing[], text: string): Claim | undefined {
  for (const [at, { suspicion }] of listings.entries()) {
    const verdict = "judge" in suspicion ? suspicion.judge(text) : undefined;
    if (verdict) return { at, verdict };
  }
  return undefined;
}

/** Gives each cell of a column that has codes to the first listing that takes it. */
export function listCodedCells({ codes, saved }: ColumnValues, listings: readonly Listing[]): void {
  const claims = [undefined, ...saved.map(({ value }) => claimOf(listings, value))];
  const taken = new RowSet(codes!.length);
  listings.forEach((listing, at) => {
    for (const [row, verdict] of "rows" in listing.suspicion ? listing.suspicion.rows : []) {
      if (taken.has(row) || (claims[codes![row]!]?.at ?? Infinity) < at) continue;
      taken.add(row);
      listing.add(row, saved[codes![row]! - 1]!.value, verdict);
    }
  });
  if (!claims.some(Boolean)) return;
  codes!.forEach((code, row) => {
    const claim = claims[code];
    if (claim && !taken.has(row)) listings[claim.at]!.add(row, saved[code - 1]!.value, claim.verdict);
  });
}
