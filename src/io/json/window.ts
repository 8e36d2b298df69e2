import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { quoted } from "../../core/wording.ts";
import { MOST_JSON_DEPTH, MOST_RECORD_BYTES } from "../limits.ts";
import type { ByteReader, Bytes } from "../source.ts";
import type { ScannableText } from "../text/text-file.ts";
import { linesAt } from "./lines-at.ts";
import { LESS_NESTING, skipSpace, SyntaxFault } from "./syntax.ts";
import { Tokens } from "./tokens.ts";

const CHUNK_BYTES = 2 ** 20;
/** A fault this near the end of the window may be a word or an escape that was cut. */
const LONGEST_WORD_BYTES = 10;
const SHOWN_BYTES = 24;

/** One reading of a text. */
export interface Pass {
  text: ScannableText;
  job: Job;
  task: string;
  chunkBytes?: number | undefined;
  /** For the tests that hold the kernel equal to the plain reading. */
  withoutKernel?: boolean | undefined;
}

/** A stretch of the text that slides forward, and grows only to hold one record. */
export class TextWindow {
  bytes: Bytes = new Uint8Array(1);
  /** The place of `bytes[0]` in the source. */
  offset: number;
  /** The place in `bytes` up to which the text has been read. */
  at = 0;
  /** Where the text in `bytes` ends. */
  end = 0;
  /** Where in the source the record being read starts. */
  recordStart: number;
  readonly tokens: Tokens;

  private readonly pass: Pass;
  private readonly reader: ByteReader;

  constructor(pass: Pass, from: number) {
    this.pass = pass;
    this.offset = this.recordStart = from;
    this.tokens = new Tokens(pass.text.codec);
    this.reader = pass.text.source.reader(from, pass.text.source.size);
  }

  get position(): number {
    return this.offset + this.at;
  }

  /** The next place that is not white space. Asks for more text if it cannot tell. */
  nextToken(from: number): number {
    return this.settled(skipSpace(this.bytes, from));
  }

  /** Gives back the end of a token. If that is the end of the window too, the token may go on, so it asks for more. */
  settled(at: number): number {
    if (at >= this.end && !this.isLast) throw new SyntaxFault(at, "more");
    return at;
  }

  isTextEnd(at: number): boolean {
    return at >= this.end;
  }

  /** Runs `step`, and again with more text each time that it runs out. It moves `at` past what it has finished. */
  async run<T>(step: () => T, beforeSliding?: () => Promise<void> | undefined): Promise<T> {
    for (;;) {
      try {
        return step();
      } catch (fault) {
        if (!(fault instanceof SyntaxFault)) throw fault;
        if (this.isLast || fault.at < this.end - LONGEST_WORD_BYTES) throw await this.explain(fault);
      }
      await beforeSliding?.();
      await this.slide();
    }
  }

  close(): Promise<void> {
    return this.reader.close();
  }

  private get isLast(): boolean {
    return this.offset + this.end === this.pass.text.source.size;
  }

  private async slide(): Promise<void> {
    const { text, job, task, chunkBytes = CHUNK_BYTES } = this.pass;
    const carried = this.end - this.at;
    if (carried >= MOST_RECORD_BYTES) {
      const [line] = await linesAt(text.source, [this.recordStart], job);
      throw new LacunaError(
        "record-too-long",
        `The record on line ${line} is longer than ${MOST_RECORD_BYTES / 2 ** 20} MB, the most that one can be. Save the data as an array of smaller objects.`,
      );
    }
    this.offset += this.at;
    const end = Math.min(Math.max(chunkBytes, 2 * carried), MOST_RECORD_BYTES, text.source.size - this.offset);
    const bytes = end < this.bytes.length ? this.bytes : new Uint8Array(end + 1);
    bytes.set(this.bytes.subarray(this.at, this.end));
    this.tokens.bytes = this.bytes = await this.reader.fill(bytes, carried, end);
    this.bytes[end] = 0;
    [this.at, this.end] = [0, end];
    await job.checkpoint({ task, done: this.offset / text.source.size });
  }

  private async explain({ at, expected }: SyntaxFault): Promise<LacunaError> {
    const { text, job } = this.pass;
    const place = this.offset + at;
    const [first, line] = await linesAt(text.source, [Math.min(this.recordStart, place), place], job);
    if (expected === LESS_NESTING) {
      return new LacunaError(
        "too-deep",
        `The JSON on line ${line} is nested more than ${MOST_JSON_DEPTH} levels deep, past the limit. Save it with flatter records.`,
      );
    }
    const broken = `The JSON that starts on line ${first}`;
    if (this.isTextEnd(at)) {
      return new LacunaError(
        "bad-json",
        `${broken} is not finished when the file ends. The file may have been cut off: get it again, or mend that record.`,
      );
    }
    const shown = await text.source.read(place, place + SHOWN_BYTES);
    const seen = text.codec.decode(shown, 0, shown.length).split(/[\r\n]/, 1)[0]!;
    return new LacunaError(
      "bad-json",
      `${broken} is broken: ${line === first ? "it" : `line ${line}`} has ${seen ? quoted(seen) : "a line break"} where ${expected} should be. Mend or remove it, and open the file again.`,
    );
  }
}

export async function withWindow<T>(pass: Pass, from: number, work: (window: TextWindow) => Promise<T>): Promise<T> {
  const window = new TextWindow(pass, from);
  try {
    return await work(window);
  } finally {
    await window.close();
  }
}
