import type { Format } from "../core/formats.ts";
import type { Job } from "../core/job.ts";
import type { ReadOverrides } from "../core/read-settings.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { unpack, type Unpacked } from "./containers/unpack.ts";
import { FORMAT_IO, type ReadHints } from "./formats.ts";
import { sniffFormat } from "./sniff.ts";
import type { ByteSource } from "./source.ts";
import type { SpoolMaker } from "./spool.ts";
import type { OpenedTable, ReadRecipe, TableFile } from "./table-file.ts";

/** A file of any format, compressed or not. Its content decides, not its name. Each reader is loaded on first use. */
export class AnyFile implements TableFile<OpenedTable> {
  private readonly source: ByteSource;
  private readonly makeSpool: SpoolMaker;
  private readonly hints: ReadHints;
  private unpacked: Unpacked | undefined;
  private sniffed: { key: string; format: Format | "summary" } | undefined;
  private reader: { key: string; file: TableFile<OpenedTable> } | undefined;

  constructor(source: ByteSource, makeSpool: SpoolMaker, hints: ReadHints = {}) {
    this.hints = hints;
    this.source = source;
    this.makeSpool = makeSpool;
  }

  async columnNames(read: ReadOverrides, job: Job): Promise<string[]> {
    return (await this.readerFor(read, job)).columnNames(read, job);
  }

  async isSummary(read: ReadOverrides, job: Job): Promise<boolean> {
    return (await this.readerFor(read, job)).recipe !== undefined;
  }

  async ownRecipe(job: Job): Promise<Recipe | undefined> {
    return (await this.readerFor({}, job)).recipe;
  }

  async ownContext(job: Job): Promise<string | undefined> {
    return (await this.readerFor({}, job)).context;
  }

  async open(recipe: ReadRecipe, job: Job): Promise<OpenedTable> {
    const table = await (await this.readerFor(recipe.read ?? {}, job)).open(recipe, job);
    const { compression, warnings } = this.unpacked!;
    return compression
      ? { ...table, read: { ...table.read, compression }, warnings: [...warnings, ...table.warnings] }
      : table;
  }

  private async readerFor(given: ReadOverrides, job: Job): Promise<TableFile<OpenedTable>> {
    const unpacked = (this.unpacked ??= await unpack(this.source, this.makeSpool, job));
    const sniffKey = JSON.stringify([given.format, given.encoding, given.delimiter]);
    if (this.sniffed?.key !== sniffKey) this.sniffed = { key: sniffKey, format: await sniffFormat(unpacked, given) };
    const { format } = this.sniffed;
    const key = `${format} ${given.format}`;
    if (this.reader?.key !== key) this.reader = { key, file: await this.makeReader(unpacked.source, format, given) };
    return this.reader.file;
  }

  private async makeReader(
    source: ByteSource,
    format: Format | "summary",
    given: ReadOverrides,
  ): Promise<TableFile<OpenedTable>> {
    // A summary is no format of table: it stands for a table that was read in one of them.
    if (format === "summary") return (await import("./summary/file.ts")).summaryFile(source);
    return FORMAT_IO[format].read({
      ...this.hints,
      source,
      makeSpool: this.makeSpool,
      isGiven: given.format === format,
    });
  }
}
