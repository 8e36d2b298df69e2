import { startsWith } from "../source.ts";
import { LOOKAHEAD_BYTES, XmlCursor } from "./xml-cursor.ts";

const LESS = 60;

/** Reads the items that make up most of a part, such as rows, straight from their bytes. */
export interface ItemReader {
  name: string;
  /** Whether an item can be read now that the XML parser has closed one at this depth. */
  isReady(depth: number): boolean;
  /** Reads the next item, or returns false and leaves it to the XML parser. */
  read(xml: XmlCursor): boolean;
}

export interface GeneralParser {
  write(bytes: Uint8Array): void;
  /** The depth after an end tag. Undefined if it closed nothing, as inside a comment. */
  writeEndTag(tag: Uint8Array): number | undefined;
  end(): void;
}

/** Gives each regular item of a part to an `ItemReader`, and all else to the XML parser. */
export class ItemSplitter {
  /** The bytes that have been added and not yet read. */
  length = 0;

  private readonly items: ItemReader | undefined;
  private readonly parser: GeneralParser;
  private readonly endTag: Uint8Array;
  private bytes = new Uint8Array(0);
  /** How far `read` has come. What lies before it stays until the next `add`, since spans point to it. */
  private used = 0;
  private isBetweenItems = false;

  constructor(parser: GeneralParser, items: ItemReader | undefined) {
    this.items = items;
    this.parser = parser;
    this.endTag = new TextEncoder().encode(items && `</${items.name}>`);
  }

  add(piece: Uint8Array): void {
    const room = this.length + piece.length + LOOKAHEAD_BYTES;
    const kept = this.bytes.subarray(this.used, this.used + this.length);
    if (room > this.bytes.length) (this.bytes = new Uint8Array(2 * room)).set(kept);
    else if (this.used > 0) this.bytes.copyWithin(0, this.used, this.used + this.length);
    this.bytes.set(piece, this.length);
    this.length += piece.length;
    this.used = 0;
  }

  /** Reads through the last whole item. If there is none, as at the part's end, the XML parser gets everything. */
  read(): void {
    const end = this.used + this.length;
    const last = this.items ? this.lastEndTag(end) : -1;
    if (this.items && last >= 0) this.readItems(this.items, last + this.endTag.length);
    else {
      this.parser.write(this.bytes.subarray(this.used, end));
      this.isBetweenItems = false;
      this.used = end;
    }
    this.length = end - this.used;
  }

  end(): void {
    while (this.length > 0) this.read();
    this.parser.end();
  }

  private readItems(items: ItemReader, end: number): void {
    const { bytes, endTag, parser } = this;
    const xml = new XmlCursor(bytes, this.used);
    while (xml.at < end) {
      let { at } = xml;
      if (this.isBetweenItems) {
        xml.skipSpace();
        if (items.read(xml)) continue;
      }
      const start = at;
      while (bytes[at] !== LESS || !startsWith(bytes, endTag, at)) at++;
      parser.write(bytes.subarray(start, at));
      const depth = parser.writeEndTag(endTag);
      this.isBetweenItems = depth !== undefined && items.isReady(depth);
      xml.at = at + endTag.length;
    }
    this.used = end;
  }

  private lastEndTag(end: number): number {
    const { bytes, endTag } = this;
    for (let at = end - endTag.length; at >= this.used; at--)
      if (bytes[at] === LESS && startsWith(bytes, endTag, at)) return at;
    return -1;
  }
}
