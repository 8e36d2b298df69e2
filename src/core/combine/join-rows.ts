import { groupBy, sumBy } from "../collections.ts";
import { firstWhere } from "../search.ts";
import { ABSENT_CELLS, SpanSpeller } from "../table/spans.ts";
import type { RowSource, SourceCells, Span, TypedCell } from "../table/table.ts";
import type { CellType } from "../values/cell-type.ts";

/** Writes one file's number or date in the way of the joined table. */
export type Respelling = (text: string, type: CellType | undefined) => string;

/** A file's rows, and where its columns stand in the joined table. */
export interface PlacedRows {
  source: RowSource;
  firstRow: number;
  rowCount: number;
  places: readonly number[];
  /** The columns that have one value in all of its rows. */
  constants: ReadonlyMap<number, string | null>;
  /** By the column's place in the joined table. */
  respellings?: ReadonlyMap<number, Respelling> | undefined;
}

export interface RowJoining {
  columnCount: number;
  /** False where some file cannot declare a column's type. The others' are then left out, so that it is judged as a whole. */
  keepsTypes(column: number): boolean;
  /** Every file saves a text as the same bytes. */
  hasOneSpelling: boolean;
}

/** How many files are read at the same time to fetch scattered rows. */
const FILES_AT_ONCE = 16;

class JoinedCells implements SourceCells {
  saved = ABSENT_CELLS;
  private readonly speller = new SpanSpeller();
  private readonly joining: { hasTypes: boolean; hasOneSpelling: boolean };
  private readonly respelling: Respelling | undefined;

  constructor(joining: JoinedCells["joining"], respelling: Respelling | undefined) {
    this.joining = joining;
    this.respelling = respelling;
  }

  cell(row: number): TypedCell["cell"] {
    const cell = this.saved.cell(row);
    return cell && this.respelling ? this.respelling(cell, this.saved.typeOf(row)) : cell;
  }

  typeOf(row: number): CellType | undefined {
    return this.joining.hasTypes ? this.saved.typeOf(row) : undefined;
  }

  locate(row: number, span: Span): void {
    if (!this.respelling) {
      this.saved.locate(row, span);
      if (this.joining.hasOneSpelling || SpanSpeller.isPlain(span)) return;
    }
    this.speller.spell(this.cell(row) ?? "", span);
  }
}

function constantCells(cell: string | null): SourceCells {
  const spelled: Span = { bytes: new Uint8Array(0), start: 0, end: 0 };
  new SpanSpeller().spell(cell ?? "", spelled);
  return { cell: () => cell, typeOf: () => undefined, locate: (_, span) => void Object.assign(span, spelled) };
}

/** The file's own columns to read for these, and the place of each among them, or -1. */
function ownColumns({ places }: PlacedRows, columns: readonly number[], columnCount: number) {
  const own = new Map(places.map((place, column) => [place, column]));
  const read: number[] = [];
  const found = columns.map((column) => {
    // Past the last column are the extra cells of long rows.
    const source = column < columnCount ? own.get(column) : places.length + column - columnCount;
    return source === undefined ? -1 : read.push(source) - 1;
  });
  return { read, found };
}

/** The rows of several files as those of one. Each file is read where it is, and only one is open during a scan. */
export function joinRows(parts: readonly PlacedRows[], joining: RowJoining): RowSource {
  const { columnCount, keepsTypes } = joining;
  const rowCount = sumBy(parts, (part) => part.rowCount);
  const extras = parts.reduce((most, { source, places }) => Math.max(most, source.widestRow - places.length), 0);
  /** The columns in which some cells are not those of a file. */
  const made = new Set(
    parts.flatMap(({ constants, respellings }) => [...constants.keys(), ...(respellings?.keys() ?? [])]),
  );

  async function cellsOf(part: PlacedRows, rows: readonly number[], columns: readonly number[]) {
    const { read, found } = ownColumns(part, columns, columnCount);
    const ownRows = rows.map((row) => row - part.firstRow);
    return (await part.source.rows(ownRows, read)).map((cells) =>
      columns.map((column, at): TypedCell => {
        const { cell, type } = cells[found[at]!] ?? { cell: part.constants.get(column), type: undefined };
        const respelled = cell && part.respellings?.get(column)?.(cell, type);
        return { cell: respelled ?? cell, type: keepsTypes(column) ? type : undefined };
      }),
    );
  }

  return {
    widestRow: columnCount + extras,
    async rows(rows, columns) {
      const byPart = groupBy(rows, (row) => parts[firstWhere(parts.length, (at) => parts[at]!.firstRow > row) - 1]!);
      const found = new Map<number, TypedCell[]>();
      const waiting = byPart.entries();
      const readWaiting = async (): Promise<void> => {
        for (const [part, own] of waiting)
          (await cellsOf(part, own, columns)).forEach((cells, at) => found.set(own[at]!, cells));
      };
      await Promise.all(Array.from({ length: FILES_AT_ONCE }, readWaiting));
      return rows.map((row) => found.get(row)!);
    },
    async prepareRows(job) {
      for (const { source } of parts) await source.prepareRows?.(job);
    },
    async *scan({ columns, job, task }) {
      for (const part of parts) {
        const { read, found } = ownColumns(part, columns, columnCount);
        const cells = columns.map((column) => {
          const joined = new JoinedCells(
            { hasTypes: keepsTypes(column), hasOneSpelling: joining.hasOneSpelling && !made.has(column) },
            part.respellings?.get(column),
          );
          if (part.constants.has(column)) joined.saved = constantCells(part.constants.get(column)!);
          return joined;
        });
        const checkpoint = ({ done }: { done: number }): Promise<void> =>
          job.checkpoint({ task, done: (part.firstRow + done * part.rowCount) / rowCount });
        for await (const batch of part.source.scan({ columns: read, job: { checkpoint }, task })) {
          cells.forEach((each, at) => (each.saved = batch.columns[found[at]!] ?? each.saved));
          yield { firstRow: part.firstRow + batch.firstRow, rowCount: batch.rowCount, columns: cells };
        }
      }
    },
  };
}
