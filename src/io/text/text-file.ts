import type { Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { plural } from "../../core/wording.ts";
import { OutputBuffer } from "../output-buffer.ts";
import { borrowedPieces, type ByteSource, startsWith } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";
import { type Codec, codecFor, encodingName, isScannable, UTF8 } from "./codec.ts";
import { declaredEncoding, guessEncoding, startsAsUtf8, UTF8_BOM } from "./detect-encoding.ts";
import type { Utf8Census } from "./utf8-census.ts";

const HEAD_BYTES = 2 ** 16;

/** A file's text in a form that can be scanned as bytes. */
export interface ScannableText {
  source: ByteSource;
  codec: Codec;
  /** The encoding of the file as saved. It differs from the codec's when the text was converted to UTF-8. */
  encoding: string;
  /** Where the text starts: after a byte-order mark, if there is one. */
  start: number;
  /** Only the first bytes have said whether the text is UTF-8, and the rest of the file may say otherwise. */
  provisional: boolean;
  warnings: Warning[];
}

/** Settles a text file's encoding, and converts it once if it cannot be scanned as it is. */
export class TextFile {
  private readonly source: ByteSource;
  private readonly makeSpool: SpoolMaker;
  /** The verdict of the whole file, once it has been read. */
  private isUtf8: boolean | undefined;
  private guessed: string | undefined;
  private converted: ScannableText | undefined;

  constructor(source: ByteSource, makeSpool: SpoolMaker) {
    this.source = source;
    this.makeSpool = makeSpool;
  }

  async open(label: string | undefined, job: Job): Promise<ScannableText> {
    const { source } = this;
    const head = await source.read(0, HEAD_BYTES);
    const known = label === undefined ? declaredEncoding(head) : encodingName(label);
    const encoding = known ?? (await this.detect(head, job));
    if (!isScannable(encoding)) {
      if (this.converted?.encoding !== encoding) this.converted = await this.convert(encoding, job);
      return this.converted;
    }
    const start = startsWith(head, UTF8_BOM) ? UTF8_BOM.length : 0;
    const provisional = known === undefined && this.isUtf8 === undefined;
    return { source, codec: codecFor(encoding), encoding, start, provisional, warnings: [] };
  }

  /** Takes the verdict of the whole file. True when it differs from the guess, and the file must be read again. */
  settle(text: ScannableText, census: Utf8Census): boolean {
    if (!text.provisional) return false;
    const wasUtf8 = text.encoding === "utf-8";
    // The census passes over skipped rows, which may be all that the guess rests on.
    this.isUtf8 = census.valid + census.invalid === 0 ? wasUtf8 : census.isUtf8;
    return this.isUtf8 !== wasUtf8;
  }

  private async detect(head: Uint8Array, job: Job): Promise<string> {
    if (this.isUtf8 ?? startsAsUtf8(head, head.length === this.source.size)) return "utf-8";
    return (this.guessed ??= await guessEncoding(this.source, job));
  }

  private async convert(encoding: string, job: Job): Promise<ScannableText> {
    const spool = await this.makeSpool();
    const decoder = new TextDecoder(encoding);
    const out = new OutputBuffer(spool);
    let [done, unreadable] = [0, 0];
    const append = (text: string): void => {
      for (let at = text.indexOf("\uFFFD"); at >= 0; at = text.indexOf("\uFFFD", at + 1)) unreadable++;
      out.appendText(text);
    };
    // The mark tells a spreadsheet that an export of this text is UTF-8.
    out.append(UTF8_BOM);
    for await (const piece of borrowedPieces(this.source)) {
      append(decoder.decode(piece, { stream: true }));
      await out.flushIfFull();
      await job.checkpoint({ task: "Converting to UTF-8", done: (done += piece.length) / this.source.size });
    }
    append(decoder.decode());
    await out.close();
    const message = `${plural(unreadable, "character")} cannot be read as ${encoding}, and became �. The encoding may be another.`;
    const warnings = unreadable > 0 ? [{ code: "invalid-bytes", message, count: unreadable }] : [];
    return {
      source: await spool.finish(),
      codec: UTF8,
      encoding,
      start: UTF8_BOM.length,
      provisional: false,
      warnings,
    };
  }
}
