import type { SchemaElement } from "hyparquet";
import type { Warning } from "../../core/errors.ts";
import { type EditReader, readEdits } from "../edit-reader.ts";
import { type ExportPlan, newNamesOf, sourcesOf } from "../../core/export/plan.ts";
import type { Job } from "../../core/job.ts";
import { listed, quoted } from "../../core/wording.ts";
import { columnKinds } from "../column-kinds.ts";
import { keyBeside, nameOfGroup } from "../nested-names.ts";
import { outputTable } from "../output-rows.ts";
import { type ColumnType, TypeChooser } from "./column-types.ts";
import { openCursors } from "./cursor.ts";
import { textElement } from "./file-writer.ts";
import type { Footer } from "./footer.ts";
import { type Field, isPlain, isRepeated, type SchemaNode } from "./schema.ts";
import { parserOf } from "./value-parse.ts";
import { valueTypeOf } from "./value-types.ts";

/** A column stays where it is, moves to the top of the schema as an optional one of its type, or is written anew from its text. */
type Placement = "kept" | "lifted" | "text";

export interface CopiedField extends Field {
  column: number;
  /** The file's column that it is read from. */
  source: number;
  placement: Placement;
  /** For one that is written from its text: the type that a step has converted it to. */
  converted?: ColumnType | undefined;
  /** It was converted, but some of its values were not. */
  staysText?: boolean;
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

/** The type of a converted column, if all its values fit one. Its missing values are then nulls. */
async function convertedType(plan: ExportPlan, column: number, job: Job): Promise<ColumnType | undefined> {
  const chooser = new TypeChooser();
  const table = outputTable({ ...plan, columns: [column], editedColumns: [], added: [] });
  const [kind] = await columnKinds(table, job, (value) => chooser.add(value));
  const type = chooser.typeFor(kind!);
  return type.type.type === "BYTE_ARRAY" ? undefined : type;
}

async function copiedField(
  footer: Footer,
  plan: ExportPlan,
  column: number,
  source: number,
  job: Job,
): Promise<CopiedField> {
  const { name, convertedTo } = plan.table.columns[column]!;
  const field: CopiedField = {
    ...footer.fields[source]!,
    name,
    column,
    source,
    placement: column === source ? "kept" : "text",
  };
  if (!plan.editedColumns.includes(column)) return field;
  if (column === source)
    field.placement = await readEdits(plan.table, [column], (edits) => placementOf(footer, column, plan, edits, job));
  const isText = field.placement === "text" || valueTypeOf(field.node.element).kind === "text";
  if (!convertedTo || !isText) return field;
  const converted = await convertedType(plan, column, job);
  return converted ? { ...field, placement: "text", converted } : { ...field, staysText: true };
}

/** hyparquet-writer gives a bit width the wrong Thrift type, and the older label says the same. */
function writable(element: SchemaElement): SchemaElement {
  const logical = element.logical_type;
  if (logical?.type !== "INTEGER") return element;
  const label = `${logical.isSigned ? "" : "U"}INT_${logical.bitWidth}` as SchemaElement["converted_type"];
  return { ...element, logical_type: undefined, converted_type: label };
}

/** The elements from `node` down, less the branches that hold no wanted leaf. `keys` gives some of them new names. */
function elementsOf(
  node: SchemaNode,
  wanted: ReadonlySet<SchemaNode>,
  keys?: ReadonlyMap<SchemaNode, string | undefined>,
): SchemaElement[] {
  const element = { ...node.element, name: keys?.get(node) ?? node.element.name };
  if (node.children.length === 0) return wanted.has(node) ? [writable(element)] : [];
  const children = node.children.map((child) => elementsOf(child, wanted, keys)).filter(({ length }) => length > 0);
  const names = children.map(([child]) => child!.name);
  const taken = node.children
    .map((child) => keys?.get(child))
    .find((key) => key && names.indexOf(key) !== names.lastIndexOf(key));
  if (taken) throw nameOfGroup([...node.path, taken].join("."));
  return children.length > 0 ? [{ ...element, num_children: children.length }, ...children.flat()] : [];
}

function warningOf(code: string, names: string[], message: string): Warning[] {
  return names.length > 0 ? [{ code, count: names.length, message: `${message}: ${listed(names.map(quoted))}.` }] : [];
}

export async function copyLayout(footer: Footer, plan: ExportPlan, job: Job): Promise<CopyLayout> {
  const topOf = new Map(footer.root.children.flatMap((top) => top.leaves.map((leaf) => [leaf, top] as const)));
  const byTop = new Map<SchemaNode, CopiedField[]>();
  const names = newNamesOf(plan);
  for (const [at, source] of sourcesOf(plan).entries()) {
    const field = await copiedField(footer, plan, plan.columns[at]!, source, job);
    const top = topOf.get(field.node.leaves[0]!)!;
    if (!byTop.get(top)?.push(field)) byTop.set(top, [field]);
  }
  const schema: SchemaElement[][] = [];
  const flattened: string[] = [];
  for (const [top, fields] of byTop) {
    const wanted = new Set(fields.flatMap(({ node }) => node.leaves));
    const isStruct = fields[0]!.node !== top;
    const keys = new Map(
      fields.flatMap(({ column, node, name }) => (names.has(column) ? [[node, keyBeside(node.path, name)]] : [])),
    );
    if (isStruct && fields.every(({ placement }) => placement === "kept") && ![...keys.values()].includes(undefined)) {
      if ([...names.values()].includes(top.element.name)) throw nameOfGroup(top.element.name);
      schema.push(elementsOf(top, wanted, keys));
      continue;
    }
    // The fields of a struct leave it together, which keeps their names and order in the table.
    if (isStruct) flattened.push(top.element.name);
    for (const field of fields) {
      if (isStruct && field.placement === "kept") field.placement = isRepeated(field.node) ? "text" : "lifted";
      const [own, ...rest] =
        field.placement === "text"
          ? [{ ...(field.converted?.type ?? textElement("")), name: "" }]
          : elementsOf(field.node, wanted);
      const repetition_type = field.placement === "kept" ? own!.repetition_type : "OPTIONAL";
      schema.push([{ ...own, name: field.name, repetition_type }, ...rest]);
    }
  }
  const fields = [...byTop.values()].flat();
  const asText = fields
    .filter(({ placement, converted, column, source }) => placement === "text" && !converted && column === source)
    .map(({ name }) => name);
  const unfit = fields.filter(({ staysText }) => staysText).map(({ name }) => name);
  const warnings = [
    ...warningOf("written-as-text", asText, "Written as text, since the Parquet type cannot hold the new values"),
    ...warningOf(
      "written-as-text",
      unfit.filter((name) => !asText.includes(name)),
      "Left as text, since not every value fits the type that it was converted to",
    ),
    ...warningOf(
      "flattened-struct",
      flattened,
      "Written as one column for each field, to hold the new names and values",
    ),
  ];
  return { fields, schema, warnings };
}
