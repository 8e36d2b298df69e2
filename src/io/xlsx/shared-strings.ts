import { LacunaError } from "../../core/errors.ts";
import type { CellSpool } from "../spooled/cell-spool.ts";
import { UTF8 } from "../text/codec.ts";
import type { ItemReader } from "./item-splitter.ts";
import { RichText } from "./rich-text.ts";
import { literal, type Span, unescaped, type XmlCursor } from "./xml-cursor.ts";
import type { XmlHandler } from "./xml.ts";

const MOST_BYTES = 512 * 2 ** 20;
const BYTES_PER_OFFSET = 16;
const SI = { open: literal("<si>"), close: literal("</si>") };

/** A workbook's strings, which any cell may refer to. As UTF-8 they take a fraction of the memory. */
export class SharedStrings implements XmlHandler {
  readonly items: ItemReader = {
    name: "si",
    isReady: (depth) => depth === 1 && this.rich.isIdle,
    read: (xml) => this.readRegular(xml),
  };

  private bytes = new Uint8Array(2 ** 16);
  private readonly offsets = [0];
  private readonly encoder = new TextEncoder();
  private readonly rich = new RichText();

  open(name: string): void {
    this.rich.open(name);
  }

  text(text: string): void {
    this.rich.text(text);
  }

  close(name: string): void {
    if (name === "si") this.add(this.rich.take());
    else this.rich.close(name);
  }

  get count(): number {
    return this.offsets.length - 1;
  }

  /** The length in bytes, or NaN when there is no such string. */
  lengthOf(index: number): number {
    return this.offsets[index + 1]! - this.offsets[index]!;
  }

  textOf(index: number): string {
    return UTF8.decode(this.bytes, this.offsets[index]!, this.offsets[index + 1]!);
  }

  write(index: number, cells: CellSpool): void {
    cells.utf8(this.bytes, this.offsets[index]!, this.offsets[index + 1]!, "string");
  }

  private readRegular(xml: XmlCursor): boolean {
    if (!xml.skip(SI.open) || !xml.textElement() || !xml.skip(SI.close)) return false;
    if (xml.isVerbatim) this.addSpan(xml);
    else this.add(unescaped(xml));
    return true;
  }

  private addSpan({ bytes: source, start, end }: Span): void {
    let to = this.reserve(end - start);
    const { bytes } = this;
    for (let at = start; at < end; at++) bytes[to++] = source[at]!;
    this.offsets.push(to);
  }

  private add(text: string): void {
    const start = this.reserve(3 * text.length);
    this.offsets.push(start + this.encoder.encodeInto(text, this.bytes.subarray(start)).written);
  }

  /** Makes room for one more string, and says where it starts. */
  private reserve(length: number): number {
    const start = this.offsets.at(-1)!;
    const room = start + length;
    if (room + BYTES_PER_OFFSET * this.offsets.length > MOST_BYTES)
      throw new LacunaError("too-large", "The workbook holds more than 512 MB of text. Save the sheet as CSV.");
    if (room > this.bytes.length) {
      const larger = new Uint8Array(Math.min(2 * room, MOST_BYTES));
      larger.set(this.bytes.subarray(0, start));
      this.bytes = larger;
    }
    return start;
  }
}
