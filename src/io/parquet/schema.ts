import type { ParquetType, SchemaElement } from "hyparquet";
import { uniqueNames } from "../../core/names.ts";
import { MOST_COLUMNS, tooManyColumns } from "../limits.ts";
import { ensure, isCount, unsupported } from "./damage.ts";

/** Levels are kept in bytes. */
const MOST_DEPTH = 200;
const MOST_SCALE = 1000;

export interface SchemaNode {
  element: SchemaElement;
  path: string[];
  children: SchemaNode[];
  /** The definition level from which this node is there, and the repetition level at which it repeats. */
  definition: number;
  repetition: number;
  /** The stored columns at or under this node. */
  leaves: Leaf[];
}

export interface Leaf extends SchemaNode {
  type: ParquetType;
  /** Its place among the chunks of a row group. */
  index: number;
}

/** A column of the table: a plain value, or a whole list or map. */
export interface Field {
  name: string;
  node: SchemaNode;
}

export const isRepeated = ({ element }: SchemaNode): boolean => element.repetition_type === "REPEATED";

export const isPlain = (node: SchemaNode): node is Leaf => node.children.length === 0 && !isRepeated(node);

export function collectionOf({ element, children }: SchemaNode): "LIST" | "MAP" | undefined {
  if (children.length !== 1 || !isRepeated(children[0]!)) return undefined;
  const label = element.logical_type?.type ?? element.converted_type;
  if (label === "LIST") return label;
  return label === "MAP" || label === "MAP_KEY_VALUE" ? "MAP" : undefined;
}

export function schemaTree(elements: readonly SchemaElement[]): SchemaNode {
  let [next, leafCount] = [1, 0];
  function withChildren(node: SchemaNode): SchemaNode {
    if (node.path.length > MOST_DEPTH) throw unsupported(`columns nested more than ${MOST_DEPTH} deep`);
    for (let count = node.element.num_children ?? 0; count > 0; count--) {
      const child = nodeUnder(node);
      if (child.leaves.length > 0) node.children.push(child);
    }
    node.leaves = node.children.flatMap(({ leaves }) => leaves);
    return node;
  }
  function nodeUnder(parent: SchemaNode): SchemaNode {
    const element = elements[next++];
    ensure(typeof element?.name === "string", "a column is not described");
    const node: SchemaNode = {
      element,
      path: [...parent.path, element.name],
      children: [],
      leaves: [],
      definition: parent.definition + Number(element.repetition_type !== "REQUIRED"),
      repetition: parent.repetition + Number(element.repetition_type === "REPEATED"),
    };
    if (element.num_children || !element.type) return withChildren(node);
    if (leafCount === MOST_COLUMNS) throw tooManyColumns();
    ensure(
      element.type !== "FIXED_LEN_BYTE_ARRAY" || (isCount(element.type_length) && element.type_length),
      "no width",
    );
    const scale = element.logical_type?.type === "DECIMAL" ? element.logical_type.scale : element.scale;
    ensure((scale ?? 0) <= 0 ? (scale ?? 0) >= -1 : isCount(scale, MOST_SCALE), "a decimal's scale is out of range");
    node.leaves.push(Object.assign(node, { type: element.type, index: leafCount++ }));
    return node;
  }
  return withChildren({ element: elements[0]!, path: [], children: [], leaves: [], definition: 0, repetition: 0 });
}

/** Structs flatten to dotted names. */
export function fieldsOf(root: SchemaNode): Field[] {
  const flattened = (node: SchemaNode): SchemaNode[] =>
    node.children.length === 0 || isRepeated(node) || collectionOf(node) ? [node] : node.children.flatMap(flattened);
  const nodes = root.children.flatMap(flattened);
  return uniqueNames(nodes.map(({ path }) => path.join("."))).map((name, at) => ({ name, node: nodes[at]! }));
}
