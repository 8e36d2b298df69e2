import { changesNothing } from "../../core/export/plan.ts";
import { plural, shortened } from "../../core/wording.ts";
import { type ByteSource, copyWhole } from "../source.ts";
import type { SpoolMaker } from "../spool.ts";
import type { TableFile } from "../table-file.ts";
import { EXCERPT_LINE_CHARACTERS } from "../text/excerpt.ts";
import { type Footer, readFooter } from "./footer.ts";
import { type StoredTable, storedTable } from "./stored-table.ts";
import { collectionOf, isPlain, type SchemaNode } from "./schema.ts";
import { parquetTable } from "./table.ts";
import { typeName } from "./value-types.ts";

function describe(node: SchemaNode): string {
  if (isPlain(node)) return typeName(node.element);
  return `${collectionOf(node) ?? "LIST"} of ${node.leaves.map(({ element }) => typeName(element)).join(", ")}`;
}

function excerptOf({ rowCount, groups, writer, fields }: Footer): string[] {
  return [
    `Parquet: ${plural(rowCount, "row")} in ${plural(groups.length, "row group")}${writer ? `, written by ${writer}` : ""}`,
    ...fields.map(({ name, node }) => `${name}: ${describe(node)}`),
  ].map((line) => shortened(line.replace(/[\r\n]+/g, " "), EXCERPT_LINE_CHARACTERS));
}

function firstGroups(footer: Footer, mostRows: number): Footer {
  const groups = footer.groups.filter(({ firstRow }) => firstRow < mostRows);
  return { ...footer, groups, rowCount: groups.reduce((sum, { rowCount }) => sum + rowCount, 0) };
}

export function parquetFile(source: ByteSource, makeSpool: SpoolMaker, mostRows = Infinity): TableFile {
  let knownFooter: Footer | undefined;
  let stored: StoredTable | undefined;
  const loadFooter = async (): Promise<Footer> => (knownFooter ??= firstGroups(await readFooter(source), mostRows));
  return {
    columnNames: async () => (await loadFooter()).fields.map(({ name }) => name),
    async open(recipe, job) {
      const footer = await loadFooter();
      const { rows, spellings } = (stored ??= await storedTable(footer, makeSpool, job));
      return {
        ...(await parquetTable(footer, rows, recipe, job)),
        excerpt: async () => excerptOf(footer),
        async copy(plan, sink, copying) {
          if (!changesNothing(plan)) {
            return (await import("./copy.ts")).copyRows(footer, spellings, plan, sink, copying);
          }
          await copyWhole(source, sink, copying);
          return [];
        },
      };
    },
  };
}
