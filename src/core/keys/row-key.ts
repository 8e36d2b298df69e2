import { CellKey } from "../profile/value-table.ts";
import type { ColumnCells } from "../table/scan.ts";
import { spellInto } from "../table/spans.ts";
import type { SourceCells } from "../table/table.ts";
import { trimBlanks } from "../values/white-space.ts";

const [QUOTE, BACKSLASH, ASCII_END] = [34, 92, 128];
/** Text takes at most three bytes for each of its units, and its length four more. */
const [BYTES_PER_UNIT, LENGTH_BYTES] = [3, 4];
const NO_EXTRAS: readonly SourceCells[] = [];

/**
 * The trimmed texts of some cells of a row, as bytes with their hash. Two rows have equal bytes only when all those
 * texts are equal, whatever the file's encoding and quoting. One is reused for every row.
 */
export class RowKey extends CellKey {
  private readonly cell = new CellKey();

  /** `extras` are the cells that a long row has past the last column. */
  read(columns: readonly ColumnCells[], row: number, extras: readonly SourceCells[] = NO_EXTRAS): void {
    this.end = 0;
    for (const cells of columns) {
      const from = this.end;
      if (!cells.hasValue(row) || !this.copyPlain(cells, row)) this.spell(trimBlanks(cells.cell(row) ?? ""));
      this.close(from);
    }
    for (const cells of extras) {
      const from = this.end;
      this.spell(trimBlanks(cells.cell(row) ?? ""));
      this.close(from);
    }
    this.hash();
  }

  /** Each text is followed by its length, so that "1", "23" differs from "12", "3". */
  private close(from: number): void {
    let length = this.end - from;
    for (; length >= 128; length >>>= 7) this.bytes[this.end++] = 128 | length;
    this.bytes[this.end++] = length;
  }

  /** Most cells are plain ASCII, which is copied without making a string. */
  private copyPlain(cells: ColumnCells, row: number): boolean {
    this.cell.locate(cells, row);
    const { bytes: source, start, end } = this.cell;
    const bytes = this.withRoom(end - start);
    let to = this.end;
    for (let at = start; at < end; at++) {
      const byte = source[at]!;
      if (byte >= ASCII_END || byte === QUOTE || byte === BACKSLASH) return false;
      bytes[to++] = byte;
    }
    this.end = to;
    return true;
  }

  private spell(text: string): void {
    this.end = spellInto(text, this.withRoom(BYTES_PER_UNIT * text.length), this.end);
  }

  private withRoom(count: number): Uint8Array {
    if (this.bytes.length >= this.end + count + LENGTH_BYTES) return this.bytes;
    const larger = new Uint8Array(2 * (this.end + count + LENGTH_BYTES));
    larger.set(this.bytes);
    return (this.bytes = larger);
  }
}
