// oxlint-disable-next-line typescript/triple-slash-reference -- The package has no types, and an import cannot declare them.
/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";
import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { quoted } from "../../core/wording.ts";
import { pathOf, type ZipArchive, type ZipEntry } from "../containers/zip-archive.ts";
import { decodeXml, normalLineEnds } from "./escapes.ts";
import { type GeneralParser, type ItemReader, ItemSplitter } from "./item-splitter.ts";

/** Excel's cells end at 32,767 characters. */
export const MOST_TEXT_LENGTH = 16 * 2 ** 20;
const MOST_DEPTH = 200;
const PIECE_BYTES = 2 ** 17;

/** An element's attributes. Their values are as saved, with entities not yet decoded. */
export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix, so strict and transitional workbooks read alike. */
export interface XmlHandler {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
  /** A faster way for the regular items of a long part. The other methods get what it leaves. */
  items?: ItemReader | undefined;
  afterPiece?(): Promise<"stop" | void>;
}

export const damagedWorkbook = (how: string): LacunaError =>
  new LacunaError(
    "bad-workbook",
    `The workbook is damaged: ${how}. Open it in a spreadsheet program and save it again.`,
  );

export const textTooLong = (): LacunaError => damagedWorkbook("it holds a text of more than 16 million characters");

const localName = (name: string): string => (name.length > 2 ? name.slice(name.indexOf(":") + 1) : name);

const encodingOf = ([first, second]: Uint8Array): string => {
  if (first === 0xff || second === 0) return "utf-16le";
  return first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
};

/** Takes a part's bytes in pieces of any length, and calls a handler. */
class XmlParser implements GeneralParser {
  private readonly parser: Parser;
  private readonly decoder: TextDecoder;
  private depth = 0;
  private closedTags = 0;
  private sinceTag = 0;
  private pending = "";

  constructor(part: ZipEntry, handler: XmlHandler, encoding: string) {
    const malformed = (how: string): LacunaError =>
      damagedWorkbook(`${quoted(pathOf(part))} is not valid XML (${how})`);
    this.decoder = new TextDecoder(encoding);
    this.parser = new Parser()
      .on("openTag", (name, attributes) => {
        if (++this.depth > MOST_DEPTH) throw malformed("nested too deeply");
        this.sinceTag = 0;
        handler.open(localName(name), attributes);
      })
      .on("closeTag", (name) => {
        this.depth--;
        this.closedTags++;
        handler.close?.(localName(name));
      })
      .on("text", (raw) => handler.text?.(decodeXml(normalLineEnds(raw))))
      .on("cdata", (raw) => handler.text?.(normalLineEnds(raw)))
      .on("error", (error) => {
        throw malformed(error.message);
      });
  }

  write(bytes: Uint8Array): void {
    const text = this.decoder.decode(bytes, { stream: true });
    if ((this.sinceTag += text.length) > MOST_TEXT_LENGTH + bytes.length) throw textTooLong();
    // The parser misreads a tag that is cut inside an attribute, so pieces end before a tag.
    const cut = text.lastIndexOf("<");
    if (cut < 0) return void (this.pending += text);
    this.parser.write(this.pending + text.slice(0, cut));
    this.pending = text.slice(cut);
  }

  writeEndTag(tag: Uint8Array): number | undefined {
    this.write(tag);
    const before = this.closedTags;
    this.parser.write(this.pending);
    this.pending = "";
    return this.closedTags > before ? this.depth : undefined;
  }

  end(): void {
    this.parser.write(this.pending).end();
  }
}

/** Streams one part of a workbook through a handler. */
export async function readXml(archive: ZipArchive, part: ZipEntry, handler: XmlHandler, job: Job): Promise<void> {
  const splitterFor = (encoding: string): ItemSplitter =>
    new ItemSplitter(new XmlParser(part, handler, encoding), encoding === "utf-8" ? handler.items : undefined);
  let splitter: ItemSplitter | undefined;
  let isStopped = false;
  await archive.stream(part, async (bytes, done) => {
    splitter ??= splitterFor(encodingOf(bytes));
    splitter.add(bytes);
    if (splitter.length < PIECE_BYTES) return undefined;
    splitter.read();
    await job.checkpoint({ task: "Reading the workbook", done });
    isStopped = (await handler.afterPiece?.()) === "stop";
    return isStopped ? "stop" : undefined;
  });
  if (isStopped) return;
  (splitter ?? splitterFor("utf-8")).end();
  await job.checkpoint({ task: "Reading the workbook", done: 1 });
}
