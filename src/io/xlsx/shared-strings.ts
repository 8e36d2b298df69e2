import { LacunaError } from "../../core/errors.ts";
import type { CellSpool } from "../spooled/cell-spool.ts";
import { RichText } from "./rich-text.ts";
import type { XmlHandler } from "./xml.ts";

const MOST_BYTES = 512 * 2 ** 20;
const BYTES_PER_OFFSET = 16;

/** A workbook's strings, which any cell may refer to. As UTF-8 they take a fraction of the memory. */
export class SharedStrings implements XmlHandler {
  private bytes = new Uint8Array(2 ** 16);
  private readonly offsets = [0];
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder();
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

  /** In bytes. NaN when there is no such string. */
  lengthOf(index: number): number {
    return this.offsets[index + 1]! - this.offsets[index]!;
  }

  textOf(index: number): string {
    return this.decoder.decode(this.bytes.subarray(this.offsets[index], this.offsets[index + 1]));
  }

  write(index: number, cells: CellSpool): void {
    cells.utf8(this.bytes, this.offsets[index]!, this.offsets[index + 1]!, "string");
  }

  private add(text: string): void {
    const start = this.offsets.at(-1)!;
    const room = start + 3 * text.length;
    if (room + BYTES_PER_OFFSET * this.offsets.length > MOST_BYTES)
      throw new LacunaError("too-large", "The workbook holds more than 512 MB of text. Save the sheet as CSV.");
    if (room > this.bytes.length) {
      const larger = new Uint8Array(Math.min(2 * room, MOST_BYTES));
      larger.set(this.bytes.subarray(0, start));
      this.bytes = larger;
    }
    this.offsets.push(start + this.encoder.encodeInto(text, this.bytes.subarray(start)).written);
  }
}
