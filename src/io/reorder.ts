import type { Job } from "../core/job.ts";
import { OutputBuffer } from "./output-buffer.ts";
import type { ByteSource } from "./source.ts";
import { blobSpool, type Spool } from "./spool.ts";

const LIMITS = { bytes: 2 ** 24, records: 2 ** 17 };
/** Records are handed on in lists that a writer gets through within a frame or so. */
const BATCH_RECORDS = 2048;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * Takes records in file order and gives them back in another, in bounded memory. It spools them in sorted runs, and
 * then merges the runs, so that it reads long stretches and never single rows.
 */
export class Reorderer {
  private readonly limits: typeof LIMITS;
  /** Each record's length and run, by its position in the output. */
  private readonly lengths: Uint32Array;
  private readonly runOf: Uint32Array;
  private readonly runStarts = [0];
  private readonly held = new OutputBuffer({ write: async () => undefined });
  private positions: number[] = [];
  private starts: number[] = [];
  private spool: Spool | undefined;
  private spooled: ByteSource | undefined;

  constructor(count: number, limits = LIMITS) {
    this.limits = limits;
    this.lengths = new Uint32Array(count);
    this.runOf = new Uint32Array(count);
  }

  add(position: number, record: Uint8Array): void {
    this.positions.push(position);
    this.starts.push(this.held.length);
    this.held.append(record);
    this.lengths[position] = record.length;
    this.runOf[position] = this.runStarts.length - 1;
  }

  addText(position: number, text: string): void {
    this.add(position, encoder.encode(text));
  }

  /** Call between batches. */
  async flushIfFull(): Promise<void> {
    if (this.held.length >= this.limits.bytes || this.positions.length >= this.limits.records) await this.flush();
  }

  /** The records by position. It can be called again, but nothing can be added after it. */
  async *batches(job: Job, task = "Writing in order"): AsyncGenerator<Uint8Array[]> {
    const { lengths, runOf, limits } = this;
    const source = (this.spooled ??= await (await this.flush()).finish());
    const offsets = this.runStarts.slice(0, -1);
    for (let at = 0; at < lengths.length;) {
      const wanted = offsets.map(() => 0);
      let end = at;
      for (let bytes = 0; end < lengths.length && bytes < limits.bytes; bytes += lengths[end++]!)
        wanted[runOf[end]!]! += lengths[end]!;
      const runs = await Promise.all(wanted.map((bytes, run) => source.read(offsets[run]!, (offsets[run]! += bytes))));
      const used = offsets.map(() => 0);
      while (at < end) {
        const batch: Uint8Array[] = [];
        for (; at < end && batch.length < BATCH_RECORDS; at++) {
          const run = runOf[at]!;
          batch.push(runs[run]!.subarray(used[run], (used[run]! += lengths[at]!)));
        }
        yield batch;
        await job.checkpoint({ task, done: at / lengths.length });
      }
    }
  }

  async *texts(job: Job, task?: string): AsyncGenerator<string[]> {
    for await (const records of this.batches(job, task)) yield records.map((record) => decoder.decode(record));
  }

  private async flush(): Promise<Spool> {
    const { positions, starts, lengths } = this;
    const held = this.held.cut(0);
    const run = new Uint8Array(held.length);
    let end = 0;
    // One number holds a record's position and its place here, since numbers sort fastest.
    for (const key of Float64Array.from(positions, (position, at) => position * positions.length + at).sort()) {
      const at = key % positions.length;
      const length = lengths[positions[at]!]!;
      run.set(held.subarray(starts[at], starts[at]! + length), end);
      end += length;
    }
    [this.positions, this.starts] = [[], []];
    this.runStarts.push(this.runStarts.at(-1)! + end);
    this.spool ??= await blobSpool();
    await this.spool.write(run);
    return this.spool;
  }
}
