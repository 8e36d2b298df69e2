import type { Job } from "../../core/job.ts";
import { Reorderer } from "../reorder.ts";
import type { ChunkWriter } from "./chunk-writer.ts";
import type { FileWriter } from "./file-writer.ts";

export type ValueSink = Pick<ChunkWriter, "add">;
type Value = Parameters<ChunkWriter["add"]>[0];
type Packed = string | boolean | null | number[];
type Entry = [chunk: number, value: Packed, definition: number | null, repetition: number | null];

/** A value as JSON can hold it. A letter tells texts and the two kinds of number apart. */
function packed(value: Value): Packed {
  if (value instanceof Uint8Array) return [...value];
  if (typeof value === "number") return Object.is(value, -0) ? "n-0" : `n${value}`;
  if (typeof value === "bigint") return `b${value}`;
  return typeof value === "string" ? `s${value}` : value;
}

function unpacked(value: Packed): Value {
  if (Array.isArray(value)) return Uint8Array.from(value);
  if (typeof value !== "string") return value;
  return value[0] === "s" ? value.slice(1) : (value[0] === "n" ? Number : BigInt)(value.slice(1));
}

/** Stands in for a file's chunks, and later hands them the same values with the rows in another order. */
export class ReorderedRows {
  readonly chunks: ValueSink[];
  private readonly file: FileWriter;
  private readonly reorderer: Reorderer;
  private readonly entries: Entry[] = [];

  constructor(file: FileWriter, rowCount: number) {
    this.file = file;
    this.reorderer = new Reorderer(rowCount);
    this.chunks = file.chunks.map((_, chunk) => ({
      add: (value, definition, repetition) =>
        void this.entries.push([chunk, packed(value), definition ?? null, repetition ?? null]),
    }));
  }

  endRow(position: number): Promise<void> {
    this.reorderer.addText(position, JSON.stringify(this.entries.splice(0)));
    return this.reorderer.flushIfFull();
  }

  async write(job: Job): Promise<void> {
    const { file } = this;
    for await (const rows of this.reorderer.texts(job)) {
      for (const row of rows) {
        for (const [chunk, value, definition, repetition] of JSON.parse(row) as Entry[])
          file.chunks[chunk]!.add(unpacked(value), definition ?? undefined, repetition ?? undefined);
        if (file.endRow()) await file.endGroup();
      }
    }
  }
}
