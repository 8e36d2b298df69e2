const CHUNK_BITS = 16;
export const CHUNK_ROWS = 1 << CHUNK_BITS;

export type IdChunk = Uint8Array | Uint16Array | Uint32Array;

/** The pattern id of every row. Kept in chunks, each as narrow as its ids allow, so that growth never copies. */
export class RowPatterns {
  readonly chunks: readonly IdChunk[];
  readonly rowCount: number;

  constructor(chunks: readonly IdChunk[]) {
    this.chunks = chunks;
    this.rowCount = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  }

  of(row: number): number {
    return this.chunks[row >>> CHUNK_BITS]![row & (CHUNK_ROWS - 1)]!;
  }
}

export class RowPatternsBuilder {
  private readonly chunks: IdChunk[] = [];
  private readonly open = new Uint32Array(CHUNK_ROWS);
  private used = 0;
  private bitsUsed = 0;

  push(id: number): void {
    this.open[this.used++] = id;
    this.bitsUsed |= id;
    if (this.used === CHUNK_ROWS) this.closeChunk();
  }

  pushAll(ids: Int32Array): void {
    for (let from = 0; from < ids.length;) {
      const part = ids.subarray(from, from + CHUNK_ROWS - this.used);
      let { bitsUsed } = this;
      for (let at = 0; at < part.length; at++) bitsUsed |= part[at]!;
      this.bitsUsed = bitsUsed;
      this.open.set(part, this.used);
      from += part.length;
      if ((this.used += part.length) === CHUNK_ROWS) this.closeChunk();
    }
  }

  finish(): RowPatterns {
    if (this.used > 0) this.closeChunk();
    return new RowPatterns(this.chunks);
  }

  private closeChunk(): void {
    const ids = this.open.subarray(0, this.used);
    const Narrowest = this.bitsUsed < 2 ** 8 ? Uint8Array : this.bitsUsed < 2 ** 16 ? Uint16Array : Uint32Array;
    this.chunks.push(new Narrowest(ids));
    this.used = this.bitsUsed = 0;
  }
}
