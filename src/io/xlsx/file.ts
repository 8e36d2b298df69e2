import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { ReadOverrides } from "../../core/read-settings.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Table } from "../../core/table/table.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import type { ByteSource } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";
import { sheetLayout, sheetTable, spoolExcerpt } from "../spooled/tables.ts";
import type { SourceTable, TableFile } from "../table-file.ts";
import type { Original } from "./original.ts";
import { holdsData, sheetWarnings, type SpooledSheet, spoolSheet } from "./sheet.ts";
import { readWorkbook, type Sheet, type Workbook } from "./workbook.ts";

const SHORTEST_CELL = "<c><v>1</v></c>".length;

interface Choice {
  sheet: Sheet;
  warnings: Warning[];
}

const namesOf = (sheets: readonly Sheet[], most?: number): string =>
  listed(
    sheets.map(({ name, isVisible }) => `${quoted(name)}${isVisible ? "" : " (hidden)"}`),
    sheets.length,
    most,
  );

function namedSheet({ sheets }: Workbook, name: string): Sheet {
  const sheet =
    sheets.find((each) => each.name === name) ?? sheets.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (sheet) return sheet;
  const first = sheets.find(({ isVisible }) => isVisible) ?? sheets[0]!;
  throw new LacunaError("bad-setting", `The workbook has no sheet ${quoted(name)}. It has ${namesOf(sheets, 20)}.`, {
    label: `Open ${quoted(first.name)}`,
    read: { sheet: first.name },
  });
}

function otherSheetsNotice(sheet: Sheet, others: Sheet[]): Warning[] {
  if (others.length === 0) return [];
  const message = `Opened sheet ${quoted(sheet.name)}. ${plural(others.length, "other sheet holds", "other sheets hold")} data too: ${namesOf(others)}.`;
  const { name } = others[0]!;
  return [
    { code: "sheet", message, count: others.length, remedy: { label: `Open ${quoted(name)}`, read: { sheet: name } } },
  ];
}

class WorkbookFile implements TableFile {
  private readonly source: ByteSource;
  private readonly makeSpool: SpoolMaker;
  private readonly spools = new Map<Sheet, SpooledSheet>();
  private workbook: Workbook | undefined;
  private usualChoice: Choice | undefined;

  constructor(source: ByteSource, makeSpool: SpoolMaker) {
    this.source = source;
    this.makeSpool = makeSpool;
  }

  async columnNames(read: ReadOverrides, job: Job): Promise<string[]> {
    return (await sheetLayout((await this.chosen(read, job)).spooled.cells, read, job)).names;
  }

  async open(recipe: Recipe, job: Job): Promise<SourceTable> {
    const { sheet, spooled, warnings } = await this.chosen(recipe.read ?? {}, job);
    const { layout, ...found } = await sheetTable(spooled.cells, "xlsx", recipe, job);
    const table: Table = {
      ...found,
      read: { ...found.read, sheet: sheet.name, sheets: this.workbook!.sheets.map(({ name }) => name) },
      warnings: [...warnings, ...found.warnings, ...sheetWarnings(spooled, found.read)],
    };
    const original: Original = { source: this.source, workbook: this.workbook!, sheet, spooled, layout };
    return {
      ...table,
      excerpt: () => spoolExcerpt(spooled.cells),
      copy: async (plan, sink, copyJob) => (await import("./copy.ts")).copyWorkbook(original, plan, sink, copyJob),
      copyLosses: async (plan, lossJob) => (await import("./losses.ts")).copyLosses(original, plan, lossJob),
    };
  }

  private async chosen(read: ReadOverrides, job: Job): Promise<Choice & { spooled: SpooledSheet }> {
    const workbook = (this.workbook ??= await readWorkbook(this.source, job));
    const choice =
      read.sheet === undefined
        ? (this.usualChoice ??= await this.choose(workbook, job))
        : { sheet: namedSheet(workbook, read.sheet), warnings: [] };
    const spooled = await this.spooled(workbook, choice.sheet, job);
    if (spooled.filledCells > 0) return { ...choice, spooled };
    const others = workbook.sheets.filter((sheet) => sheet !== choice.sheet);
    let advice = others.length > 0 && read.sheet !== undefined ? ` The workbook also has ${namesOf(others)}.` : "";
    if (spooled.uncalculated.count > 0)
      advice = " Its formulas have no saved results: open it in a spreadsheet program and save it.";
    throw new LacunaError("empty-file", `Sheet ${quoted(choice.sheet.name)} is empty.${advice}`);
  }

  private async choose(workbook: Workbook, job: Job): Promise<Choice> {
    const { sheets } = workbook;
    const visible = sheets.filter(({ isVisible }) => isVisible);
    const sheet = (await this.fullest(workbook, visible, job)) ?? (await this.fullest(workbook, sheets, job));
    if (!sheet) return { sheet: sheets[0]!, warnings: [] };
    const others: Sheet[] = [];
    for (const other of sheets) {
      const spooled = this.spools.get(other);
      if (other !== sheet && (spooled ? spooled.filledCells > 0 : await holdsData(workbook, other, job)))
        others.push(other);
    }
    return { sheet, warnings: otherSheetsNotice(sheet, others) };
  }

  /** The first of the sheets with the most filled cells. A sheet that is too small to hold as many is not read. */
  private async fullest(workbook: Workbook, sheets: Sheet[], job: Job): Promise<Sheet | undefined> {
    let most = 1;
    for (const sheet of sheets.toSorted((a, b) => b.part.uncompressedSize - a.part.uncompressedSize)) {
      if (most > 1 && sheet.part.uncompressedSize < most * SHORTEST_CELL) break;
      most = Math.max(most, (await this.spooled(workbook, sheet, job)).filledCells);
    }
    return sheets.find((sheet) => this.spools.get(sheet)?.filledCells === most);
  }

  private async spooled(workbook: Workbook, sheet: Sheet, job: Job): Promise<SpooledSheet> {
    const spooled = this.spools.get(sheet) ?? (await spoolSheet(workbook, sheet, this.makeSpool, job));
    this.spools.set(sheet, spooled);
    return spooled;
  }
}

export const workbookFile = (source: ByteSource, makeSpool: SpoolMaker): TableFile =>
  new WorkbookFile(source, makeSpool);
