import { type ColumnChunk, type CompressionCodec, type KeyValue, parquetMetadata } from "hyparquet";
import { LacunaError } from "../../core/errors.ts";
import { checkExpansion } from "../limits.ts";
import type { ByteSource } from "../source.ts";
import { checkThrift, readerOf, viewOf } from "./bytes.ts";
import { damaged, decoding, ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import { type Field, fieldsOf, type Leaf, type SchemaNode, schemaTree } from "./schema.ts";

/** The stored values of one leaf in one row group. */
export interface Chunk {
  start: number;
  end: number;
  codec: CompressionCodec;
  /** Values, nulls and empty lists. */
  entryCount: number;
}

export interface RowGroup {
  firstRow: number;
  rowCount: number;
  chunks: Chunk[];
}

export interface Footer {
  source: ByteSource;
  root: SchemaNode;
  fields: Field[];
  groups: RowGroup[];
  rowCount: number;
  keyValues: KeyValue[];
  writer: string | undefined;
}

const MAGIC_BYTES = 4;
const TAIL_BYTES = 8;
const MOST_FOOTER_BYTES = 256 * 2 ** 20;

const encrypted = (): LacunaError =>
  new LacunaError("encrypted", "The Parquet file is encrypted. Save it without encryption, and open that.");

async function footerBytes(source: ByteSource): Promise<Uint8Array<ArrayBuffer>> {
  const tail = await source.read(Math.max(0, source.size - TAIL_BYTES), source.size);
  const magic = String.fromCharCode(...tail.subarray(-MAGIC_BYTES));
  if (magic === "PARE") throw encrypted();
  if (magic !== "PAR1" || source.size < MAGIC_BYTES + TAIL_BYTES) {
    throw new LacunaError(
      "cut-off",
      "The Parquet file is cut off: its end, which describes the columns, is not there. Download or export it again.",
    );
  }
  const length = viewOf(tail).getUint32(0, true) + TAIL_BYTES;
  if (length > source.size - MAGIC_BYTES) throw damaged("its footer is longer than the file");
  if (length > MOST_FOOTER_BYTES) throw unsupported("a footer of more than 256 MB");
  return source.read(source.size - length, source.size);
}

function chunkOf(column: ColumnChunk | undefined, leaf: Leaf, rowCount: number, fileSize: number): Chunk {
  if (column?.crypto_metadata || column?.encrypted_column_metadata) throw encrypted();
  if (column?.file_path) throw unsupported("data kept in other files");
  const stored = column?.meta_data;
  ensure(stored?.codec && stored.type === leaf.type, "a row group does not match the columns");
  // An offset of 0 stands for none.
  const offsets = [stored.dictionary_page_offset, stored.data_page_offset].filter(Boolean).map(Number);
  const start = Math.min(...offsets);
  const end = start + Number(stored.total_compressed_size);
  const entryCount = Number(stored.num_values);
  ensure(isCount(end, fileSize) && isCount(start, end), "a column lies outside the file");
  ensure(
    isCount(entryCount) && (leaf.repetition ? entryCount >= rowCount : entryCount === rowCount),
    "row counts differ",
  );
  return { start, end, codec: stored.codec, entryCount };
}

/** Constant columns take almost no room in an honest file, so their text may grow this much more than other data. */
const TEXT_ALLOWANCE = 8;

/** A dictionary can repeat one long value in every row. */
export const checkTextSize = ({ source }: Pick<Footer, "source">, bytes: number): void =>
  checkExpansion(source.size, bytes / TEXT_ALLOWANCE);

/** Reads the file's description of itself, and refuses one that cannot be true. */
export async function readFooter(source: ByteSource): Promise<Footer> {
  const bytes = await footerBytes(source);
  return decoding("its footer", () => {
    checkThrift(readerOf(bytes));
    const metadata = inLibrary(() => parquetMetadata(bytes, { geoparquet: false }));
    ensure(metadata.schema.length > 0, "it describes no columns");
    const root = schemaTree(metadata.schema);
    if (root.leaves.length === 0) throw new LacunaError("empty-file", "The Parquet file has no columns.");
    const groups: RowGroup[] = [];
    let [firstRow, entries, stored, unpacked] = [0, 0, 0, 0];
    for (const { columns, num_rows } of metadata.row_groups) {
      const rowCount = Number(num_rows);
      ensure(isCount(rowCount), "a row count is out of range");
      if (rowCount === 0) continue;
      const chunks = root.leaves.map((leaf) => chunkOf(columns[leaf.index], leaf, rowCount, source.size));
      for (const [at, chunk] of chunks.entries()) {
        entries += chunk.entryCount;
        stored += chunk.end - chunk.start;
        unpacked += Math.max(0, Number(columns[at]!.meta_data!.total_uncompressed_size) || 0);
      }
      groups.push({ firstRow, rowCount, chunks });
      firstRow += rowCount;
    }
    ensure(stored <= source.size, "columns overlap");
    // Some old writers leave the total at 0.
    ensure(!metadata.num_rows || Number(metadata.num_rows) === firstRow, "row counts differ");
    checkExpansion(source.size, Math.max(entries, unpacked));
    const keyValues = metadata.key_value_metadata?.filter(({ key }) => typeof key === "string") ?? [];
    return { source, root, fields: fieldsOf(root), groups, rowCount: firstRow, keyValues, writer: metadata.created_by };
  });
}
