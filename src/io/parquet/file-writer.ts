import type { FileMetaData, KeyValue, RowGroup, SchemaElement } from "hyparquet";
import type { ByteSink } from "../source.ts";
import { ChunkWriter } from "./chunk-writer.ts";
import { ByteWriter, writeMetadata } from "./hyparquet-internals.ts";
import { schemaTree } from "./schema.ts";

const MAGIC = new TextEncoder().encode("PAR1");
const GROUP_ROWS = 2 ** 17;
const GROUP_WEIGHT = 96 * 2 ** 20;
const SEND_BYTES = 2 ** 18;

export const textElement = (name: string): SchemaElement => ({
  name,
  type: "BYTE_ARRAY",
  repetition_type: "OPTIONAL",
  converted_type: "UTF8",
  logical_type: { type: "STRING" },
});

/** Writes a file row group by row group. Add a row's entries to `chunks`, then call `endRow`. */
export class FileWriter {
  /** One for each leaf of the schema. */
  readonly chunks: ChunkWriter[];

  private readonly schema: SchemaElement[];
  private readonly sink: ByteSink;
  private readonly bytes = new ByteWriter();
  private readonly groups: RowGroup[] = [];
  private writtenRows = 0;
  private heldRows = 0;

  /** Each column comes as its elements, depth first. */
  constructor(columns: SchemaElement[][], sink: ByteSink) {
    this.schema = [{ name: "schema", num_children: columns.length }, ...columns.flat()];
    this.chunks = schemaTree(this.schema).leaves.map((leaf) => new ChunkWriter(leaf));
    this.sink = sink;
    this.bytes.appendBytes(MAGIC);
  }

  /** True when it is time to call `endGroup`. */
  endRow(): boolean {
    if (++this.heldRows === GROUP_ROWS) return true;
    return this.heldRows % 16 === 0 && this.chunks.reduce((sum, { weight }) => sum + weight, 0) >= GROUP_WEIGHT;
  }

  async endGroup(): Promise<void> {
    if (this.heldRows === 0) return;
    const group: RowGroup = { columns: [], num_rows: BigInt(this.heldRows), total_byte_size: 0n };
    this.writtenRows += this.heldRows;
    this.heldRows = 0;
    for (const chunk of this.chunks) {
      const file_offset = BigInt(this.bytes.offset);
      const meta_data = chunk.flush(this.bytes);
      group.columns.push({ file_offset, meta_data });
      group.total_byte_size += meta_data.total_uncompressed_size;
      if (this.bytes.index >= SEND_BYTES) await this.send();
    }
    this.groups.push(group);
  }

  async finish(keyValues: KeyValue[]): Promise<void> {
    await this.endGroup();
    const metadata: FileMetaData = {
      version: 2,
      created_by: "Lacuna",
      schema: this.schema,
      num_rows: BigInt(this.writtenRows),
      row_groups: this.groups,
      key_value_metadata: keyValues.length > 0 ? keyValues : undefined,
      metadata_length: 0,
    };
    // The writer's types come from its own, older copy of hyparquet.
    writeMetadata(this.bytes, metadata as Parameters<typeof writeMetadata>[1]);
    this.bytes.appendBytes(MAGIC);
    await this.send();
  }

  private async send(): Promise<void> {
    const piece = this.bytes.getBytes().slice();
    this.bytes.index = 0;
    await this.sink.write(piece);
  }
}
