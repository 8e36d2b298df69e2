import type { TypedCell } from "../../core/table/table.ts";
import type { Records } from "./records.ts";
import { type Body, EmptyRowSkipper } from "./rows.ts";
import { PADDING_BYTES, Scanner } from "./scanner.ts";

/** Finding a row means scanning at most this many. An offset for every row would take 80 MB at 10 million. */
const BLOCK_ROWS = 32;
const CHUNK_BLOCKS = 256;
/** Blocks this close are read in one go: a read costs more than the bytes between them. */
const JOIN_BYTES = 2 ** 14;

/** Where every few dozen rows start in the source. */
export class RowOffsets {
  private readonly chunks: Float64Array[] = [];
  /** The line of each block, kept only where declared types are looked up by it. */
  private readonly lines: number[] = [];
  private blocks = 0;

  add(records: Records): void {
    for (let row = this.blocks * BLOCK_ROWS; row < records.firstRow + records.rowCount; row += BLOCK_ROWS) {
      if (this.blocks % CHUNK_BLOCKS === 0) this.chunks.push(new Float64Array(CHUNK_BLOCKS));
      this.chunks.at(-1)![this.blocks++ % CHUNK_BLOCKS] =
        records.offset + records.recordStarts[row - records.firstRow]!;
      if (records.types) this.lines.push(records.lines[row - records.firstRow]!);
    }
  }

  /** Reads chosen rows, and gives each to `pick` in no set order. */
  async visit(
    body: Body,
    rows: readonly number[],
    pick: (records: Records, record: number, row: number) => void,
  ): Promise<void> {
    const wanted = new Set(rows);
    const offsetOf = (block: number): number =>
      block < this.blocks ? this.chunks[Math.floor(block / CHUNK_BLOCKS)]![block % CHUNK_BLOCKS]! : body.end;
    const spans: { first: number; end: number }[] = [];
    for (const block of new Set(rows.map((row) => Math.floor(row / BLOCK_ROWS)).toSorted((a, b) => a - b))) {
      const last = spans.at(-1);
      if (last && offsetOf(block) - offsetOf(last.end) < JOIN_BYTES) last.end = block + 1;
      else spans.push({ first: block, end: block + 1 });
    }
    const texts = await Promise.all(spans.map(({ first, end }) => body.source.read(offsetOf(first), offsetOf(end))));
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
    const buffer = new Uint8Array(longest + PADDING_BYTES);
    const scanner = new Scanner(body.dialect, body.codec, 1, longest, true);
    scanner.records.types = body.types;
    const skipper = new EmptyRowSkipper(body);
    for (const [span, text] of texts.entries()) {
      buffer.set(text);
      scanner.line = this.lines[spans[span]!.first] ?? 1;
      for (let at = 0, row = spans[span]!.first * BLOCK_ROWS; at < text.length;) {
        at = scanner.scan(buffer, at, text.length, true);
        skipper.apply(scanner.records);
        for (let record = 0; record < scanner.records.rowCount; record++, row++) {
          if (wanted.has(row)) pick(scanner.records, record, row);
        }
      }
    }
  }

  async cells(body: Body, rows: readonly number[], columns: readonly number[]): Promise<TypedCell[][]> {
    const found = new Map<number, TypedCell[]>();
    await this.visit(body, rows, (records, record, row) => {
      found.set(
        row,
        columns.map((column) => ({ cell: records.cell(record, column), type: records.typeOf(record, column) })),
      );
    });
    return rows.map((row) => found.get(row) ?? []);
  }
}
