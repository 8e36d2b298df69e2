import type { Compressors } from "hyparquet";
import { quoted } from "../../core/wording.ts";
import { checkExpansion } from "../limits.ts";
import { damaged, decoding, ensure, inLibrary, isCount, unsupported } from "./damage.ts";
import type { Stored } from "./encodings.ts";
import type { Footer, RowGroup } from "./footer.ts";
import { decompressPage } from "./hyparquet-internals.ts";
import { type Page, pagesOf } from "./pages.ts";
import type { Leaf } from "./schema.ts";

/** Steps through the entries of one leaf in one row group, with one page decoded at a time. */
export class Cursor {
  readonly leaf: Leaf;
  /** The levels of the current entry. Past the last one, they read as the start of another row. */
  definition = 0;
  repetition = 0;

  private readonly pages: Iterator<Page, void>;
  private page: Page | undefined;
  private entry = 0;
  private valueAt = 0;
  private dictionaryTexts: (string | undefined)[] | undefined;

  constructor(leaf: Leaf, pages: Iterator<Page, void>) {
    this.leaf = leaf;
    this.pages = pages;
    this.turnPage();
  }

  /** The current entry's value, or null. Moves on to the next entry. */
  next(): Stored | null {
    const page = this.currentPage();
    let value: Stored | null = null;
    if (this.definition === this.leaf.definition) {
      value = page.values[page.indexes ? page.indexes[this.valueAt++]! : this.valueAt++]!;
    }
    if (++this.entry === page.definitions.length) this.turnPage();
    else this.readLevels(page);
    return value;
  }

  /** As `next`, and spells each value of a dictionary only once. */
  nextText(spell: (value: Stored) => string): string | null {
    const { indexes, values } = this.currentPage();
    const index = indexes?.[this.valueAt];
    const value = this.next();
    if (value === null) return null;
    if (index === undefined) return spell(value);
    return ((this.dictionaryTexts ??= Array.from<undefined>({ length: values.length }))[index] ??= spell(value));
  }

  private currentPage(): Page {
    if (!this.page) throw damaged(`${this.label()} has fewer values than rows`);
    return this.page;
  }

  private turnPage(): void {
    this.page = decoding(this.label(), () => this.pages.next()).value ?? undefined;
    this.entry = this.valueAt = this.definition = this.repetition = 0;
    if (this.page) this.readLevels(this.page);
  }

  private readLevels(page: Page): void {
    this.definition = page.definitions[this.entry]!;
    this.repetition = page.repetitions[this.entry]!;
  }

  private label(): string {
    return `the column ${quoted(this.leaf.path.join("."))}`;
  }
}

/** Up to this, one read is quicker than one for each of many small chunks. */
const MOST_JOINT_READ_BYTES = 16 * 2 ** 20;

/** A cursor for each of these leaves, by leaf. */
export async function openCursors({ source }: Footer, group: RowGroup, leaves: Leaf[]): Promise<Map<Leaf, Cursor>> {
  const chunks = leaves.map(({ index }) => group.chunks[index]!);
  if (chunks.some(({ codec }) => codec === "LZO")) throw unsupported("LZO compression");
  const needsMore = chunks.some(({ codec }) => codec !== "SNAPPY" && codec !== "UNCOMPRESSED");
  const codecs: Compressors = needsMore ? (await import("./rarer-codecs.ts")).RARER_CODECS : {};
  const first = chunks.reduce((least, { start }) => Math.min(least, start), source.size);
  const last = chunks.reduce((most, { end }) => Math.max(most, end), first);
  const joint = last - first <= MOST_JOINT_READ_BYTES ? await source.read(first, last) : undefined;
  const cursors = new Map<Leaf, Cursor>();
  let unpacked = 0;
  for (const [at, leaf] of leaves.entries()) {
    const { start, end, codec, entryCount } = chunks[at]!;
    const bytes = joint?.subarray(start - first, end - first) ?? (await source.read(start, end));
    const pages = pagesOf(bytes, leaf, entryCount, (packed, length) => {
      ensure(isCount(length), "a page has no size");
      checkExpansion(source.size, (unpacked += length));
      return length === 0 ? new Uint8Array(0) : inLibrary(() => decompressPage(packed, length, codec, codecs));
    });
    cursors.set(leaf, new Cursor(leaf, pages));
  }
  return cursors;
}
