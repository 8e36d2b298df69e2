// oxlint-disable-next-line typescript/triple-slash-reference -- The package has no types, and an import cannot declare them.
/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";
import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { quoted } from "../../core/wording.ts";
import { pathOf, type ZipArchive, type ZipEntry } from "../containers/zip-archive.ts";
import { decodeXml, normalLineEnds } from "./escapes.ts";

/** Excel's cells end at 32,767 characters. */
export const MOST_TEXT_LENGTH = 16 * 2 ** 20;
const MOST_DEPTH = 200;
const PIECE_LENGTH = 2 ** 17;

/** Values are as saved, with their entities. */
export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix, so strict and transitional workbooks read alike. */
export interface XmlHandler {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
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

/** Streams one part of a workbook through a handler. */
export async function readXml(archive: ZipArchive, part: ZipEntry, handler: XmlHandler, job: Job): Promise<void> {
  const malformed = (how: string): LacunaError => damagedWorkbook(`${quoted(pathOf(part))} is not valid XML (${how})`);
  let [depth, sinceTag, pending, isStopped] = [0, 0, "", false];
  let decoder: TextDecoder | undefined;
  const parser = new Parser()
    .on("openTag", (name, attributes) => {
      if (++depth > MOST_DEPTH) throw malformed("nested too deeply");
      sinceTag = 0;
      handler.open(localName(name), attributes);
    })
    .on("closeTag", (name) => {
      depth--;
      handler.close?.(localName(name));
    })
    .on("text", (raw) => handler.text?.(decodeXml(normalLineEnds(raw))))
    .on("cdata", (raw) => handler.text?.(normalLineEnds(raw)))
    .on("error", (error) => {
      throw malformed(error.message);
    });

  await archive.stream(part, async (bytes, done) => {
    const text = (decoder ??= new TextDecoder(encodingOf(bytes))).decode(bytes, { stream: true });
    if ((sinceTag += text.length) > MOST_TEXT_LENGTH + bytes.length) throw textTooLong();
    // The parser misreads a tag that is cut inside an attribute, so pieces end before a tag.
    const cut = pending.length + text.length < PIECE_LENGTH ? -1 : text.lastIndexOf("<");
    if (cut < 0) return void (pending += text);
    parser.write(pending + text.slice(0, cut));
    pending = text.slice(cut);
    await job.checkpoint({ task: "Reading the workbook", done });
    isStopped = (await handler.afterPiece?.()) === "stop";
    return isStopped ? "stop" : undefined;
  });
  if (isStopped) return;
  parser.write(pending).end();
  await job.checkpoint({ task: "Reading the workbook", done: 1 });
}
