import type { SchemaElement } from "hyparquet";
import type { Warning } from "../../core/errors.ts";
import { type EditReader, readEdits } from "../../core/export/edit-reader.ts";
import type { ExportPlan } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { listed, quoted } from "../../core/wording.ts";
import { openCursors } from "./cursor.ts";
import { textElement } from "./file-writer.ts";
import type { Footer } from "./footer.ts";
import { type Field, isPlain, isRepeated, type SchemaNode } from "./schema.ts";
import { parserOf } from "./value-parse.ts";

/** A column stays where it is, moves to the top of the schema as an optional one of its type, or becomes text. */
export type Placement = "kept" | "lifted" | "text";

export interface CopiedField extends Field {
  column: number;
  placement: Placement;
}

export interface CopyLayout {
  fields: CopiedField[];
  /** The elements of each column at the top of the schema. */
  schema: SchemaElement[][];
  warnings: Warning[];
}

const STEP_ROWS = 2 ** 16;

/** Where a column with edited cells can stand. */
async function placementOf(
  footer: Footer,
  column: number,
  plan: ExportPlan,
  edits: EditReader,
  job: Job,
): Promise<Placement> {
  const { node } = footer.fields[column]!;
  const leaf = isPlain(node) ? node : undefined;
  const parse = leaf && parserOf(leaf.element);
  const isOptional = node.element.repetition_type !== "REQUIRED";
  let placement: Placement = "kept";
  for (const group of footer.groups) {
    const cursor = leaf && node.path.length > 1 ? (await openCursors(footer, group, [leaf])).get(leaf) : undefined;
    for (let row = group.firstRow; row < group.firstRow + group.rowCount; row++) {
      if (row % STEP_ROWS === 0) await job.checkpoint({ task: "Checking changed cells", done: row / footer.rowCount });
      const isInNullStruct = cursor && cursor.definition < node.definition - Number(isOptional);
      cursor?.next();
      if (row >= edits.end) await edits.advance();
      const edit = plan.includes(row) ? edits.editOf(row, column) : undefined;
      if (edit === undefined) continue;
      if (!parse || (edit !== null && parse(edit) === undefined)) return "text";
      if (edit === null ? !isOptional && !isInNullStruct : isInNullStruct) placement = "lifted";
    }
  }
  return placement;
}

/** hyparquet-writer gives a bit width the wrong Thrift type, and the older label says the same. */
function writable(element: SchemaElement): SchemaElement {
  const logical = element.logical_type;
  if (logical?.type !== "INTEGER") return element;
  const label = `${logical.isSigned ? "" : "U"}INT_${logical.bitWidth}` as SchemaElement["converted_type"];
  return { ...element, logical_type: undefined, converted_type: label };
}

/** The elements from `node` down, less the branches that hold no wanted leaf. */
function elementsOf(node: SchemaNode, wanted: ReadonlySet<SchemaNode>): SchemaElement[] {
  if (node.children.length === 0) return wanted.has(node) ? [writable(node.element)] : [];
  const children = node.children.map((child) => elementsOf(child, wanted)).filter(({ length }) => length > 0);
  return children.length > 0 ? [{ ...node.element, num_children: children.length }, ...children.flat()] : [];
}

function warningOf(code: string, names: string[], message: string): Warning[] {
  return names.length > 0 ? [{ code, count: names.length, message: `${message}: ${listed(names.map(quoted))}.` }] : [];
}

export async function copyLayout(footer: Footer, plan: ExportPlan, job: Job): Promise<CopyLayout> {
  const topOf = new Map(footer.root.children.flatMap((top) => top.leaves.map((leaf) => [leaf, top] as const)));
  const byTop = new Map<SchemaNode, CopiedField[]>();
  for (const column of plan.columns) {
    const placement = plan.editedColumns.includes(column)
      ? await readEdits(plan.table, [column], (edits) => placementOf(footer, column, plan, edits, job))
      : "kept";
    const field = { ...footer.fields[column]!, column, placement };
    const top = topOf.get(field.node.leaves[0]!)!;
    if (!byTop.get(top)?.push(field)) byTop.set(top, [field]);
  }
  const schema: SchemaElement[][] = [];
  const flattened: string[] = [];
  for (const [top, fields] of byTop) {
    const wanted = new Set(fields.flatMap(({ node }) => node.leaves));
    const isStruct = fields[0]!.node !== top;
    if (isStruct && fields.every(({ placement }) => placement === "kept")) {
      schema.push(elementsOf(top, wanted));
      continue;
    }
    // The fields of a struct leave it together, which keeps their names and order in the table.
    if (isStruct) flattened.push(top.element.name);
    for (const field of fields) {
      if (isStruct && field.placement === "kept") field.placement = isRepeated(field.node) ? "text" : "lifted";
      const [own, ...rest] = field.placement === "text" ? [textElement("")] : elementsOf(field.node, wanted);
      const repetition_type = field.placement === "kept" ? own!.repetition_type : "OPTIONAL";
      schema.push([{ ...own, name: field.name, repetition_type }, ...rest]);
    }
  }
  const fields = [...byTop.values()].flat();
  const asText = fields.filter(({ placement }) => placement === "text").map(({ name }) => name);
  const warnings = [
    ...warningOf("written-as-text", asText, "Written as text, since the Parquet type cannot hold the filled values"),
    ...warningOf("flattened-struct", flattened, "Written as one column for each field, to hold the filled values"),
  ];
  return { fields, schema, warnings };
}
