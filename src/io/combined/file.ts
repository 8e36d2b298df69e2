import { ColumnJoiner } from "../../core/combine/line-up.ts";
import { partitionsOf } from "../../core/combine/paths.ts";
import { LacunaError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { columnNames } from "../../core/table/table.ts";
import { SiblingLayouts } from "../delimited/sibling-layouts.ts";
import type { ReadHints } from "../formats.ts";
import { AnyFile } from "../open.ts";
import { type ByteSource, namedSource } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";
import type { OpenedTable } from "../table-file.ts";
import { type Member, readSettingsOf } from "./members.ts";
import { HoldingSource, SMALL_FILE_BYTES } from "./read-ahead.ts";

/** A file, and its name with any folders that lead to it, such as `day=2024-03-01/part-0.parquet`. */
export interface NamedSource {
  name: string;
  source: ByteSource;
}

/** One or more files as one table. A lone file that gains no column and no new name is read just as it is. */
export class TableFiles {
  readonly members: readonly Member[];

  constructor(files: readonly NamedSource[], makeSpool: SpoolMaker, hints: ReadHints) {
    if (files.length === 0) throw new LacunaError("no-files", "There is no file to read.");
    const siblings = files.length > 1 ? new SiblingLayouts() : undefined;
    this.members = files.map(({ name, source: saved }) => {
      const source = new HoldingSource(name ? namedSource(saved, name) : saved);
      return { name, source, file: new AnyFile(source, makeSpool, { ...hints, siblings }) };
    });
  }

  /** Files so small that reading all of each takes little longer than reading its header. */
  get areSmall(): boolean {
    const { members } = this;
    return members.length > 1 && members.every(({ source }) => source.size <= SMALL_FILE_BYTES);
  }

  /** As far as the first records tell. */
  async columnNames(recipe: Recipe, job: Job): Promise<string[]> {
    const lone = await this.lone(recipe, job);
    if (!lone) return (await import("./open.ts")).combinedNames(this.members, recipe, job);
    return new ColumnJoiner(recipe).unaliased(await lone.file.columnNames(readSettingsOf(recipe, lone.name), job));
  }

  async ownRecipe(job: Job): Promise<Recipe | undefined> {
    return this.members.length === 1 ? this.members[0]!.file.ownRecipe(job) : undefined;
  }

  async ownContext(job: Job): Promise<string | undefined> {
    return this.members.length === 1 ? this.members[0]!.file.ownContext(job) : undefined;
  }

  async open(recipe: Recipe, job: Job): Promise<OpenedTable> {
    const lone = await this.lone(recipe, job);
    const table = await lone?.file.open({ ...recipe, read: readSettingsOf(recipe, lone.name) }, job);
    const names = table ? columnNames(table) : [];
    const hasAlias = new ColumnJoiner(recipe).unaliased(names).some((name, at) => name !== names[at]);
    if (table && !(hasAlias && table.source)) return table;
    return (await import("./open.ts")).openCombined(this.members, recipe, job);
  }

  private async lone(recipe: Recipe, job: Job): Promise<Member | undefined> {
    const [first, second] = this.members as [Member, Member?];
    if (second) return undefined;
    const read = readSettingsOf(recipe, first.name);
    const isChanged = recipe.read?.sourceColumn || read.dateOrder || partitionsOf(first.name).size > 0;
    // A summary has already counted such columns.
    return isChanged && !(await first.file.isSummary(read, job)) ? undefined : first;
  }
}
