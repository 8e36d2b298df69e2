import type { Bytes, ByteSink } from "./source.ts";

const FLUSH_BYTES = 4 * 2 ** 20;
/** Under this length a loop beats making a view to copy from. */
const SHORT_COPY_BYTES = 48;

const encoder = new TextEncoder();

/** Gathers many small pieces of output into few large writes. */
export class OutputBuffer {
  length = 0;
  private bytes: Bytes = new Uint8Array(2 ** 16);
  private readonly sink: ByteSink;
  private writing: Promise<void> = Promise.resolve();

  constructor(sink: ByteSink) {
    this.sink = sink;
  }

  append(source: Uint8Array, start = 0, end = source.length): void {
    if (this.length + end - start > this.bytes.length) this.grow(this.length + end - start);
    const { bytes } = this;
    if (end - start > SHORT_COPY_BYTES) bytes.set(source.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end; from++, to++) bytes[to] = source[from]!;
    this.length += end - start;
  }

  /** Appends a text if all of it is ASCII. For a short one, this is several times as fast as an encoder. */
  appendAscii(text: string): boolean {
    if (this.length + text.length > this.bytes.length) this.grow(this.length + text.length);
    const { bytes, length } = this;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit > 0x7f) return false;
      bytes[length + at] = unit;
    }
    this.length += text.length;
    return true;
  }

  /** Appends a text as UTF-8. */
  appendText(text: string): void {
    if (this.length + 3 * text.length > this.bytes.length) this.grow(this.length + 3 * text.length);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** Takes back what was appended from `start` on. The bytes are valid until the next append. */
  cut(start: number): Uint8Array {
    const taken = this.bytes.subarray(start, this.length);
    this.length = start;
    return taken;
  }

  /** Call between batches. The write runs while the next batch is gathered. */
  async flushIfFull(): Promise<void> {
    if (this.length >= FLUSH_BYTES) await this.flush();
  }

  async close(): Promise<void> {
    if (this.length > 0) await this.flush();
    await this.writing;
  }

  private async flush(): Promise<void> {
    await this.writing;
    const full = this.bytes.subarray(0, this.length);
    this.writing = this.sink.write(this.sink.copies ? full : full.slice());
    // The failure is thrown by the next flush; until then it must not count as unhandled.
    this.writing.catch(() => undefined);
    this.length = 0;
  }

  private grow(needed: number): void {
    const larger = new Uint8Array(Math.max(needed, 2 * this.bytes.length));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
  }
}
