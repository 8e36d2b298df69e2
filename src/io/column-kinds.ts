import type { Warning } from "../core/errors.ts";
import { SAFE_DIGITS } from "../core/export/numbers.ts";
import type { Job } from "../core/job.ts";
import type { CellType } from "../core/values/cell-type.ts";
import { CodeDetector } from "../core/values/codes.ts";
import type { DecimalMark } from "../core/values/number.ts";
import { listed, quoted } from "../core/wording.ts";
import type { OutputTable, OutputValue } from "./output-rows.ts";
import { EMPTY, guessedKind, joined, KIND_OF, TEXT, type ValueKind } from "./value-kinds.ts";

/** Gathers what a writer must know of a column before it writes the first value. */
export class ColumnKind {
  /** The kind of the values of each declared type. Empty for delimited text. */
  readonly declared = new Map<CellType, ValueKind>();
  private guessed = EMPTY;
  private readonly codes = new CodeDetector();

  add(value: OutputValue, decimal: DecimalMark = "."): void {
    if (typeof value !== "string") {
      const all = this.declared.get(value.type) ?? EMPTY;
      if (all !== TEXT) this.declared.set(value.type, joined(all, KIND_OF[value.type](value.text), true));
    } else if (this.guessed !== TEXT) {
      this.codes.add(value);
      const isThousands = decimal === "," && /^-?[1-9]\d{0,2}\.\d{3}$/.test(value);
      this.guessed = isThousands ? TEXT : joined(this.guessed, guessedKind(value), false);
    }
  }

  /** What all the values have in common. Text, if their types differ. */
  get common(): ValueKind {
    if (this.declared.size === 0) return this.holdsCodes ? TEXT : this.guessed;
    return this.declared.size === 1 && this.guessed === EMPTY ? [...this.declared.values()][0]! : TEXT;
  }

  get holdsCodes(): boolean {
    return this.codes.holdsCodes;
  }

  /**
   * For a column whose `type` is `text`. A saved recipe says that of every column that has no better type: mixed
   * values, lists, times and long numbers. Those keep their declared types.
   */
  makeText(): void {
    const { common } = this;
    const isShortNumber = common.kind === "number" && common.wholeDigits <= SAFE_DIGITS;
    if (this.declared.size > 0 && !isShortNumber && !["boolean", "date", "timestamp"].includes(common.kind)) return;
    this.declared.clear();
    this.guessed = TEXT;
  }

  /** False for a value that is meant to be text, so that writing it as text needs no warning. */
  isLossAsText(value: OutputValue): boolean {
    if (typeof value === "string") return this.declared.size === 0;
    return value.type !== "string" && value.type !== "error" && this.declared.has(value.type);
  }
}

/** Looks at every value that an export will hold, since one leading zero in the last row makes a column text. */
export async function columnKinds(
  table: OutputTable,
  job: Job,
  observe?: (value: OutputValue, column: number) => void,
): Promise<ColumnKind[]> {
  const kinds = table.names.map(() => new ColumnKind());
  for await (const rows of table.batches(job, "Choosing column types")) {
    for (const [column, kind] of kinds.entries()) {
      for (const row of rows) {
        const value = row[column];
        if (value === null || value === undefined) continue;
        kind.add(value, table.decimal);
        observe?.(value, column);
      }
    }
  }
  for (const [column, kind] of kinds.entries()) if (table.isText[column]) kind.makeText();
  return kinds;
}

function lossWarning(code: string, names: string[], cause: string): Warning[] {
  const message = `Written as text: ${listed(names.map(quoted))}. ${cause}`;
  return names.length > 0 ? [{ code, message, count: names.length }] : [];
}

/** `madeText` marks the columns in which a writer wrote a value as text that was not declared to be text. */
export function textWarnings(
  table: OutputTable,
  kinds: readonly ColumnKind[],
  madeText: readonly boolean[],
): Warning[] {
  const namesOf = (isWanted: (declared: ColumnKind["declared"]) => boolean): string[] =>
    table.names.filter((_, at) => madeText[at] && isWanted(kinds[at]!.declared));
  const guessed = kinds.map(({ declared, holdsCodes }, at) => madeText[at]! && declared.size === 0 && !holdsCodes);
  return [
    ...(table.textWarnings?.(guessed) ?? []),
    ...lossWarning(
      "numbers-as-text",
      namesOf((declared) => declared.has("number")),
      "This format cannot hold every value there as the number that it is, or not beside values of other types.",
    ),
    ...lossWarning(
      "written-as-text",
      namesOf((declared) => declared.size > 0 && !declared.has("number")),
      "This format has no type that holds every value there.",
    ),
  ];
}
