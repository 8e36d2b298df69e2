import type { Warning } from "../../core/errors.ts";
import { plural } from "../../core/wording.ts";
import { MOST_FOOTER_ROWS } from "../layout/footer.ts";
import { startsWith } from "../source.ts";
import { Tally } from "../tally.ts";
import { Utf8Census } from "../text/utf8-census.ts";
import { delimiterBytes } from "./dialect.ts";
import type { Records } from "./records.ts";
import { type Body, EmptyRowSkipper } from "./rows.ts";
import { WITHOUT_QUOTES } from "./scanner.ts";

const [HASH, SPACE] = [35, 32];

const addTo = (tally: Tally, { lines, firstRow }: Records, record: number): void =>
  tally.add(lines[record]!, firstRow + record);

/** Watches a file's rows go by for what the user should be told. */
export class Irregularities {
  readonly skipper: EmptyRowSkipper;
  readonly census = new Utf8Census();
  /** The number of cells in the longest row, up to the last one that holds something. */
  widestRow: number;

  /** The lines of the last rows, oldest first. */
  lastLines: number[] = [];

  private readonly body: Body;
  private readonly firstName: Uint8Array | null;
  /** 1 for a byte with which a comment or the header may start. */
  private readonly oddStarts = new Uint8Array(256);
  private readonly shortRows = new Tally();
  private readonly longRows = new Tally();
  private readonly strayQuotes = new Tally();
  private readonly invalidBytes = new Tally();
  private readonly repeatedHeaders = new Tally();
  private readonly comments = new Tally();

  constructor(body: Body) {
    this.body = body;
    this.skipper = new EmptyRowSkipper(body);
    this.widestRow = body.columnCount;
    this.firstName = body.headerCells && body.headerCells.length > 1 ? body.codec.encode(body.headerCells[0]!) : null;
    const { dialect, codec } = body;
    // An empty name starts with whatever ends it.
    const nameStart = this.firstName?.[0] ?? delimiterBytes(dialect, codec)[0]!;
    for (const byte of [HASH, nameStart, ...codec.encode(dialect.quote)!]) this.oddStarts[byte] = 1;
  }

  add(records: Records): void {
    const { rowCount, lines } = records;
    const { dialect } = this.body;
    for (let record = 0; (record = this.nextOdd(records, record)) < rowCount; record++) this.check(records, record);
    const last = lines.subarray(Math.max(0, rowCount - MOST_FOOTER_ROWS), rowCount);
    this.lastLines = [...this.lastLines, ...last].slice(-MOST_FOOTER_ROWS);
    if (dialect.spooled || records.isAscii) return;
    let [record, lastCounted] = [0, -1];
    this.census.add(records.bytes, records.recordStarts[0]!, records.recordEnds[rowCount - 1]!, (at) => {
      while (records.recordEnds[record]! <= at) record++;
      if (record !== lastCounted) addTo(this.invalidBytes, records, record);
      lastCounted = record;
    });
  }

  warnings(): Warning[] {
    const rows = (count: number): string => plural(count, "row has", "rows have");
    const columns = plural(this.body.columnCount, "column");
    const invalidBytes = this.invalidBytes.warnings(
      "invalid-bytes",
      (count, lines) =>
        `${rows(count)} bytes that are not UTF-8 (${lines}). They show as �, and a same-format export keeps them.`,
    );
    return [
      ...(this.body.codec.encoding === "utf-8" ? invalidBytes : []),
      ...this.strayQuotes.warnings(
        "stray-quotes",
        (count, lines) =>
          `${rows(count)} a quote that neither closes a cell nor is escaped (${lines}). It is read as text.`,
        WITHOUT_QUOTES,
      ),
      ...this.shortRows.warnings(
        "short-rows",
        (count, lines) =>
          `${rows(count)} fewer cells than the table's ${columns} (${lines}). The lacking cells count as missing.`,
      ),
      ...this.longRows.warnings(
        "long-rows",
        (count, lines) =>
          `${rows(count)} more cells than the table's ${columns} (${lines}). The extra cells are not scored, and are exported.`,
      ),
      ...this.comments.warnings(
        "comment-rows",
        (count, lines) =>
          `${plural(count, "row looks", "rows look")} like a comment (${lines}). Inside the table, it is counted as data.`,
      ),
      ...this.repeatedHeaders.warnings(
        "repeated-header",
        (count, lines) =>
          `The header stands again in ${plural(count, "row")} (${lines}), as when files are joined. It is counted as data.`,
      ),
      ...this.skipper.emptyRows.warnings(
        "empty-rows",
        (count, lines) =>
          `Skipped ${plural(count, "row")} ${this.body.dialect.spooled ? "with no value" : "of bare separators"} (${lines}).`,
        { label: "Count them as rows", read: { keepEmptyRows: true } },
      ),
    ];
  }

  /** The next record that `check` may find fault with, or the number of records. */
  private nextOdd(records: Records, record: number): number {
    const { bytes, starts, firstCells, rowCount, cellCounts, strayQuotes } = records;
    const { oddStarts } = this;
    const { columnCount } = this.body;
    for (; record < rowCount; record++)
      if (
        (oddStarts[bytes[starts[firstCells[record]!]!]!]! |
          strayQuotes[record]! |
          (cellCounts[record]! ^ columnCount)) !==
        0
      )
        break;
    return record;
  }

  private check(records: Records, record: number): void {
    const { bytes, recordStarts, cellCounts, strayQuotes } = records;
    const { columnCount, dialect } = this.body;
    if (bytes[recordStarts[record]!] === HASH && bytes[recordStarts[record]! + 1] === SPACE && !dialect.spooled)
      addTo(this.comments, records, record);
    if (strayQuotes[record] === 1) addTo(this.strayQuotes, records, record);
    if (cellCounts[record]! < columnCount && !dialect.spooled) addTo(this.shortRows, records, record);
    else if (cellCounts[record]! > columnCount) this.checkExtraCells(records, record);
    if (this.repeatsHeader(records, record)) addTo(this.repeatedHeaders, records, record);
  }

  private repeatsHeader(records: Records, record: number): boolean {
    const { firstName } = this;
    const cell = records.firstCells[record]!;
    return (
      records.ends[cell]! - records.starts[cell]! === firstName?.length &&
      startsWith(records.bytes, firstName, records.starts[cell]) &&
      this.body.headerCells!.every((name, column) => records.cell(record, column) === name)
    );
  }

  private checkExtraCells(records: Records, record: number): void {
    const first = records.firstCells[record]!;
    let width = records.cellCounts[record]!;
    while (width > this.body.columnCount && this.skipper.matcher.isBlank(records, first + width - 1)) width--;
    if (width === this.body.columnCount) return;
    addTo(this.longRows, records, record);
    this.widestRow = Math.max(this.widestRow, width);
  }
}
