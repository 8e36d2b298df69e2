import type { Job } from "../../core/job.ts";
import type { ZipArchive, ZipEntry } from "../containers/zip-archive.ts";
import { encodeXml } from "./escapes.ts";
import { type Attributes, damagedWorkbook, readXml, type XmlHandler } from "./xml.ts";

const MOST_ELEMENTS = 2_000_000;
/** Extensions need namespaces and parts that a copy does not have. A `Choice` has a `Fallback` beside it. */
const LEFT_OUT = new Set(["extLst", "Choice"]);
const UNWRAPPED = new Set(["AlternateContent", "Fallback"]);

/** A small piece of XML, held whole so that it can be changed and written again. */
export interface XmlElement {
  name: string;
  attributes: Attributes;
  children: XmlElement[];
  text: string;
}

export const element = (name: string, attributes: Attributes = {}, children: XmlElement[] = []): XmlElement => ({
  name,
  attributes,
  children,
  text: "",
});

export const childOf = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.find((child) => child.name === name);

/** Writes attributes, leaving out those of other namespaces, which point to parts and extensions. */
export function attributesXml(attributes: Attributes): string {
  let xml = "";
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && (name === "xml:space" || !name.includes(":")) && name !== "xmlns")
      xml += ` ${name}="${value.replaceAll('"', "&quot;")}"`;
  }
  return xml;
}

export function contentXml({ children, text }: XmlElement, prefix = ""): string {
  return children.length > 0 ? children.map((child) => elementXml(child, prefix)).join("") : encodeXml(text);
}

export function elementXml(own: XmlElement | undefined, prefix = ""): string {
  if (!own || LEFT_OUT.has(own.name)) return "";
  const [name, content] = [prefix + own.name, contentXml(own, prefix)];
  if (UNWRAPPED.has(own.name)) return content;
  return `<${name}${attributesXml(own.attributes)}${content ? `>${content}</${name}>` : "/>"}`;
}

/** Builds a part's elements. Those that `take` accepts as they close are not kept, so a long part can be streamed. */
export class ElementBuilder implements XmlHandler {
  private readonly path = [element("")];
  private readonly take: (closed: XmlElement) => boolean;
  private held = 0;
  private readonly heldBefore: number[] = [];

  constructor(take: (closed: XmlElement) => boolean = () => false) {
    this.take = take;
  }

  /** The part's outermost element, with what has been read of it so far. */
  get root(): XmlElement {
    return this.path[0]!.children[0] ?? element("");
  }

  open(name: string, attributes: () => Attributes): void {
    this.heldBefore.push(this.held);
    if (++this.held > MOST_ELEMENTS) throw damagedWorkbook("its formatting has more than two million items");
    const opened = element(name, attributes());
    this.path.at(-1)!.children.push(opened);
    this.path.push(opened);
  }

  text(text: string): void {
    const open = this.path.at(-1)!;
    if (open.children.length === 0) open.text += text;
  }

  close(): void {
    const heldBefore = this.heldBefore.pop()!;
    if (!this.take(this.path.pop()!)) return;
    this.path.at(-1)!.children.pop();
    this.held = heldBefore;
  }
}

export async function readElements(archive: ZipArchive, part: ZipEntry, job: Job): Promise<XmlElement> {
  const builder = new ElementBuilder();
  await readXml(archive, part, builder, job);
  return builder.root;
}

/** Streams a part through a handler, and yields after each piece, so that the caller sets the pace. */
export async function* xmlPieces(
  archive: ZipArchive,
  part: ZipEntry,
  handler: XmlHandler,
  job: Job,
): AsyncGenerator<void> {
  const { readable, writable } = new TransformStream<void, void>();
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const paused: XmlHandler = {
    open: (name, attributes) => handler.open(name, attributes),
    close: (name) => handler.close?.(name),
    text: (text) => handler.text?.(text),
    afterPiece: () => writer.write(),
  };
  const writing: Job = { ...job, checkpoint: ({ done }) => job.checkpoint({ task: "Writing", done }) };
  const reading = readXml(archive, part, paused, writing).finally(() => writer.close());
  // A failure is thrown below, unless the caller has stopped first.
  reading.catch(() => undefined);
  try {
    while (!(await reader.read()).done) yield;
    await reading;
    yield;
  } finally {
    await reader.cancel();
  }
}
