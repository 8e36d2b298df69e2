import type { Job } from "../job.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";

/** A zero that a number would lose, as in 007.1, or the plus of a telephone number. */
const CODE = /^(?:[-+]?0+[1-9]|[-+]?00+[.,]\d*[1-9]|\+(?: ?\d){7,}$)/;
/** A lot number such as 12E3, unless the column also holds what only a quantity can be. */
const BARE_EXPONENT = /^\d+e\d+$/i;
const QUANTITY = /\d[.,]\d|\de[-+]\d/i;

/** Tells a column of codes that happen to read as numbers from a column of quantities. */
export class CodeDetector {
  private hasCode = false;
  private hasBareExponent = false;
  private hasQuantity = false;

  add(text: string): void {
    this.hasCode ||= CODE.test(text);
    this.hasBareExponent ||= BARE_EXPONENT.test(text);
    this.hasQuantity ||= QUANTITY.test(text);
  }

  get holdsCodes(): boolean {
    return this.hasCode || (this.hasBareExponent && !this.hasQuantity);
  }
}

/** Those of these columns that hold codes. None of their values may be respelled: 250.00 beside 007.1 is no 250. */
export async function codeColumns(table: Table, columns: readonly number[], job: Job): Promise<number[]> {
  if (columns.length === 0) return [];
  const detectors = columns.map(() => new CodeDetector());
  for await (const batch of scan(table, { columns, job, task: "Looking for codes" })) {
    for (const [at, cells] of batch.columns.entries())
      for (let row = 0; row < batch.rowCount; row++)
        if (cells.hasValue(row)) detectors[at]!.add(cells.text(row).trim());
  }
  return columns.filter((_, at) => detectors[at]!.holdsCodes);
}
