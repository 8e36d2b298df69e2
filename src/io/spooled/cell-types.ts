import { CELL_TYPES, type CellType } from "../../core/values/cell-type.ts";

/** One odd cell, such as a sheet's header, costs its column this many bytes. */
const CHUNK_ROWS = 1024;

/** The declared types of spooled cells. Null and absent cells are never set, so what `get` says of them means nothing. */
export class CellTypes {
  /** For each chunk of rows and each column: the type of all its cells, or each row's place in `CELL_TYPES`. */
  private readonly chunks: (CellType | Uint8Array | undefined)[][] = [];

  set(row: number, column: number, type: CellType): void {
    const chunk = (this.chunks[Math.floor(row / CHUNK_ROWS)] ??= []);
    let held = (chunk[column] ??= type);
    if (held === type) return;
    if (typeof held === "string") held = chunk[column] = new Uint8Array(CHUNK_ROWS).fill(CELL_TYPES.indexOf(held));
    held[row % CHUNK_ROWS] = CELL_TYPES.indexOf(type);
  }

  fill(firstRow: number, count: number, column: number, type: CellType): void {
    for (let row = firstRow; row < firstRow + count; row++) {
      this.set(row, column, type);
      // A chunk that has this type as a whole needs no more.
      if (this.chunks[Math.floor(row / CHUNK_ROWS)]![column] === type) row += CHUNK_ROWS - 1 - (row % CHUNK_ROWS);
    }
  }

  get(row: number, column: number): CellType | undefined {
    const held = this.chunks[Math.floor(row / CHUNK_ROWS)]?.[column];
    return typeof held === "object" ? CELL_TYPES[held[row % CHUNK_ROWS]!] : held;
  }
}
